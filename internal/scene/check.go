package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"

	"errorscape/assets"
	"errorscape/internal/source/perceptron/model"
	"errorscape/nn"
)

func (n Network) check() error {
	if len(n.Layers) == 0 {
		return errors.New("the network has no layers; add a [[network.layer]] with weights and an activation, or a formula under [surface]")
	}
	if len(n.Patterns) == 0 {
		return errors.New("the network has nothing to learn; add a [[network.pattern]] with an input and a target")
	}
	for l, layer := range n.Layers {
		if len(layer.Weights) == 0 || len(layer.Weights[0]) == 0 {
			return at(item("network.layer", l)+".weights", errors.New("expected a row of numbers for each unit"))
		}
	}
	shape := n.shape()
	if shape.Size() > maxParameters {
		return fmt.Errorf("the network has %d parameters; the limit is %d", shape.Size(), maxParameters)
	}
	for l, layer := range n.Layers {
		if err := layer.check(shape.FanIn(l), []string{"as many as row 1 has", "one for each unit of the layer before"}[min(l, 1)]); err != nil {
			return at(item("network.layer", l), err)
		}
	}
	for p, pattern := range n.Patterns {
		if err := cmp.Or(
			at("input", checkNumbers(pattern.Input, shape.Inputs, "as many as a row of the first layer's weights has")),
			at("target", checkNumbers(pattern.Target, shape.Outputs(), "one for each unit of the last layer")),
		); err != nil {
			return at(item("network.pattern", p), err)
		}
	}
	return cmp.Or(
		n.checkLoss(),
		at("network.inputs", checkNames(n.Inputs, shape.Inputs)),
		at("network.outcomes", checkNames(n.Outcomes, max(2, shape.Outputs()))),
	)
}

func (n Network) checkLoss() error {
	loss, err := lossNamed(n.Loss)
	if loss.SkipsSigmoid && n.Layers[len(n.Layers)-1].Activation != nn.Sigmoid().Name {
		err = fmt.Errorf("%s needs a sigmoid in the last layer", loss.Name)
	}
	if loss.Softmax && n.shape().Outputs() == 1 {
		return at("network.loss", fmt.Errorf("%s needs an output for each class; with one sigmoid output use %s", loss.Name, nn.BinaryCrossEntropy().Name))
	}
	for p, pattern := range n.Patterns {
		if loss.SkipsSigmoid && (slices.Min(pattern.Target) < 0 || slices.Max(pattern.Target) > 1) {
			return at(item("network.pattern", p)+".target", fmt.Errorf("%s needs targets from 0 to 1; found %v", loss.Name, pattern.Target))
		}
		total := 0.0
		for _, t := range pattern.Target {
			total += t
		}
		if loss.Softmax && (slices.Min(pattern.Target) < 0 || math.Abs(total-1) > 1e-9) {
			return at(item("network.pattern", p)+".target",
				fmt.Errorf("%s needs probabilities that add up to 1, such as [0, 1, 0]; found %v", loss.Name, pattern.Target))
		}
	}
	return at("network.loss", err)
}

func (l Layer) check(fanIn int, why string) error {
	for r, row := range l.Weights {
		if err := checkNumbers(row, fanIn, why); err != nil {
			return at(item("weights", r), err)
		}
	}
	if l.Biases != nil {
		if err := checkNumbers(l.Biases, len(l.Weights), "one for each row of weights"); err != nil {
			return at("biases", err)
		}
	}
	_, err := activationNamed(l.Activation)
	return cmp.Or(at("activation", err), at("units", checkNames(l.Units, len(l.Weights))))
}

func checkNames(names []string, want int) error {
	if len(names) != 0 && len(names) != want {
		return fmt.Errorf("expected %s, found %d", model.Count(want, "name"), len(names))
	}
	return CheckText(names...)
}

// check covers all but the network and the surface's parameters.
func (s Scene) check() error {
	for p, path := range s.Paths {
		if err := s.checkPath(path); err != nil {
			return at(item("path", p), err)
		}
	}
	_, frozenErr := s.frozen()
	return cmp.Or(
		at("description", CheckText(s.Description)),
		at("path", CheckEffort(len(s.Paths), 0)),
		at("training.frozen", frozenErr),
		at("surface.z.scale", s.checkScale()),
		at("surface.backend", CheckChoice(cmp.Or(s.Surface.Backend, "auto"), "auto", BackendCPU)),
		at("surface.pattern", s.CheckPattern()),
		at("camera", s.Camera.Check()),
		s.checkTable(),
		s.checkSettings(),
		at("picture", s.checkPicture()),
		s.checkTour(),
		s.checkLesson(),
		s.Notation.check(),
	)
}

// checkScale lets only a surface from files leave its scale open.
func (s Scene) checkScale() error {
	if s.Surface.Z.Scale != "" || s.HasFiles() {
		return nil
	}
	return CheckChoice(s.Surface.Z.Scale, ScaleLinear, ScaleLog)
}

func (s Scene) checkPath(path Path) error {
	if err := checkWhole(float64(path.Number)); err != nil {
		return at("number", err)
	}
	path.Number = 0
	if path.Recorded && (!s.Unread() || !reflect.DeepEqual(path, Path{Recorded: true, Hidden: path.Hidden})) {
		const mark = "this marks a run of a model's checkpoints or of a stored grid, which has no settings"
		return at("recorded", errors.New(mark))
	}
	if len(path.Set) > 0 && s.HasModel() {
		return at("set", errors.New("a model's path starts from its first weights, or at a start on the plane"))
	}
	seen := map[nn.Parameter]bool{}
	for name, value := range path.Set {
		parameter, err := s.Parameter(name)
		if err == nil && seen[parameter] {
			err = fmt.Errorf("%s is given twice", parameterName(parameter))
		}
		if err := cmp.Or(err, checkNumber(value)); err != nil {
			return at("set", err)
		}
		seen[parameter] = true
	}
	if path.Start == nil {
		return nil
	}
	return at("start", CheckStart(path.Start))
}

// CheckPattern accepts the pattern that the surface shows.
func (s Scene) CheckPattern() error {
	if s.Surface.Pattern != 0 && !s.HasNetwork() {
		return fmt.Errorf("%s has no patterns to show one by one", s.Kind())
	}
	if patterns := len(s.Network.Patterns); s.Surface.Pattern < 0 || s.Surface.Pattern > patterns {
		return fmt.Errorf("expected a pattern from 1 to %d, or 0 for all", patterns)
	}
	return nil
}

func (s Scene) checkLesson() error {
	if s.Lesson.Cycle < 0 || s.Lesson.Cycle > MaxSteps {
		return at("lesson.cycle", fmt.Errorf("expected a cycle from 1 to %d", MaxSteps))
	}
	if s.Lesson.Scene == "" && len(s.Lesson.Set) > 0 {
		return at("lesson.set", errors.New("this changes the network that lesson.scene names, and it names none"))
	}
	if err := CheckChoice(cmp.Or(s.Lesson.Scene, assets.NetworkNames()[0]), assets.NetworkNames()...); err != nil {
		return at("lesson.scene", err)
	}
	_, guestErr := s.guest()
	return cmp.Or(
		at("lesson.set", guestErr),
		at("lesson.loss_name", CheckText(s.Lesson.LossName)),
	)
}

func (n Notation) check() error {
	// Letters alone are safe inside a formula, in every format.
	letters := regexp.MustCompile(`^[A-Za-zα-ξπρσ-ωΓΔΘΛΞΠΣΦΨΩℓ]{0,8}$`)
	for _, symbol := range [][2]string{
		{"input", n.Input}, {"weight", n.Weight}, {"bias", n.Bias}, {"sum", n.Sum}, {"activation", n.Activation},
		{"sigmoid", n.Sigmoid}, {"target", n.Target}, {"loss", n.Loss}, {"rate", n.Rate},
	} {
		if !letters.MatchString(symbol[1]) {
			return at("notation."+symbol[0], fmt.Errorf("expected up to 8 Latin or Greek letters, found %q", symbol[1]))
		}
	}
	return at("notation.numbering", CheckChoice(n.Numbering, NumberingLayered, NumberingRunning))
}
