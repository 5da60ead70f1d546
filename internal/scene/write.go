package scene

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"errorscape/nn"
)

// Text is a valid scene as TOML, which [Parse] reads back as the same picture and the same paths.
func (s Scene) Text() ([]byte, error) { return s.text(nil) }

// text leaves out what is as usual, unless it is among the places that the user has written.
func (s Scene) text(written map[string]int) ([]byte, error) {
	s = s.WithinPaths().withUsedKnobs().withUsedRates(written)
	s.BuiltIn = s.origin()
	usual := defaults()
	if usual.Title = s.usualTitle(); s.HasNetwork() {
		usual.Surface.Z.Label = s.usualHeightLabel()
	}
	if s.HasFiles() {
		usual.Surface.Z.Scale = ""
	}
	for place, values := range map[string][2]*string{
		"title": {&s.Title, &usual.Title}, "surface.z.label": {&s.Surface.Z.Label, &usual.Surface.Z.Label}, "surface.z.scale": {&s.Surface.Z.Scale, &usual.Surface.Z.Scale},
		"notation.numbering": {&s.Notation.Numbering, &usual.Notation.Numbering},
	} {
		if _, kept := written[place]; !kept && *values[0] == *values[1] {
			*values[0] = ""
		}
	}
	s.omitDefaults(written)
	_, gridWritten := written["surface.grid"]
	if !gridWritten && !s.HasFiles() && slices.Equal(s.Surface.Grid, []int{DefaultGrid, DefaultGrid}) {
		s.Surface.Grid = nil
	}
	text, err := toml.Marshal(s)
	if err != nil {
		return nil, fmt.Errorf("the scene cannot be written: %w", err)
	}
	// The encoder leaves no gap after a path that has no keys.
	return regexp.MustCompile(`(?m)^\[\[path]]\n\[`).ReplaceAll(text, []byte("[[path]]\n\n[")), nil
}

// withUsedKnobs drops the settings that no path's optimizer has any more, which a file may not hold.
func (s Scene) withUsedKnobs() Scene {
	for _, knob := range Knobs() {
		if s.CheckUse(knob, s.Paths...) != nil {
			*knob.in(&s.Training.Tuning) = nil
		}
		s = s.WithPath(EveryPath, func(p *Path) {
			if s.CheckUse(knob, *p) != nil {
				*knob.in(&p.Tuning) = nil
			}
		})
	}
	return s
}

// withUsedRates states each rate once. Every optimizer that a path names is listed,
// since it would otherwise take the training's own rate when the file is read.
func (s Scene) withUsedRates(written map[string]int) Scene {
	own, rates := s.optimizerOf(Path{}), map[string]float64{}
	for _, o := range nn.Optimizers() {
		used := slices.ContainsFunc(s.Trained(), func(p Path) bool { return p.Rate == nil && s.optimizerOf(p) == o })
		_, listed := written["training.rates."+NameOf(o)]
		if rate := s.rateOf(o); used || listed || rate != s.suitedRate(o) || o == nn.GD && s.HasNetwork() {
			rates[NameOf(o)] = rate
		}
	}
	s.Training.Rate, s.Training.Rates = nil, rates
	if rate, stated := rates[NameOf(own)]; stated {
		s.Training.Rate = &rate
		delete(s.Training.Rates, NameOf(own))
	}
	return s
}
