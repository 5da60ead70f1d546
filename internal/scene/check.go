package scene

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"errorscape/assets"
)

// Check accepts the values that mean the same whatever supplies the heights. Its errors say which key is [At] fault.
func Check(s Scene) error {
	for p, path := range s.Paths {
		if err := path.check(s.Surface); err != nil {
			return AtItem("path", p, err)
		}
	}
	settings := Settings()
	return cmp.Or(
		At("description", CheckText(s.Description)),
		At("heading", CheckText(s.Heading)),
		At("path", CheckEffort(len(s.Paths), 0)),
		At("surface.backend", CheckChoice(cmp.Or(s.Surface.Backend, "auto"), "auto", BackendCPU)),
		At("camera", s.Camera.Check()),
		s.checkSettings(settings),
		At("picture", s.Picture.check(s.Surface)),
		At("picture", s.CheckSection()),
		checkTour(s, settings),
		At("lesson", s.Lesson.check()),
		At("notation", s.Notation.check()),
	)
}

func (p Path) check(on Surface) error {
	if err := checkWhole(float64(p.Number)); err != nil {
		return At("number", err)
	}
	if p.Start == nil {
		return nil
	}
	return At("start", on.CheckPlace(p.Start))
}

func (l Lesson) check() error {
	if l.Cycle < 0 || l.Cycle > MaxSteps {
		return At("cycle", fmt.Errorf("expected a cycle from 1 to %d", MaxSteps))
	}
	if l.Scene == "" && len(l.Set) > 0 {
		return At("set", errors.New("this changes the network that lesson.scene names, and it names none"))
	}
	guests := assets.NetworkNames()
	return cmp.Or(
		At("scene", CheckChoice(cmp.Or(l.Scene, guests[0]), guests...)),
		At("loss_name", CheckText(l.LossName)),
		At("variant", CheckText(l.Variant)),
	)
}

func (n Notation) check() error {
	// Letters alone are safe inside a formula, in every format.
	letters := regexp.MustCompile(`^[A-Za-zα-ξπρσ-ωΓΔΘΛΞΠΣΦΨΩℓ]{0,8}$`)
	for _, symbol := range []struct{ key, text string }{
		{"input", n.Input}, {"weight", n.Weight}, {"bias", n.Bias}, {"sum", n.Sum}, {"activation", n.Activation},
		{"sigmoid", n.Sigmoid}, {"target", n.Target}, {"loss", n.Loss}, {"rate", n.Rate},
	} {
		if !letters.MatchString(symbol.text) {
			return At(symbol.key, fmt.Errorf("expected up to 8 Latin or Greek letters, found %q", symbol.text))
		}
	}
	return At("numbering", CheckChoice(n.Numbering, NumberingLayered, NumberingRunning))
}
