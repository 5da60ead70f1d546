package scene

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"errorscape/nn"
)

// AllOptimizers stands for a path of each optimizer, wherever a path's optimizer is named.
const AllOptimizers = "all"

// NameOf is an optimizer as files and flags spell it.
func NameOf(o nn.Optimizer) string { return strings.ToLower(o.String()) }

func namesOf(optimizers []nn.Optimizer) (names []string) {
	for _, o := range optimizers {
		names = append(names, NameOf(o))
	}
	return names
}

// Optimizers finds the optimizer of a name, or all of them.
func Optimizers(name string) ([]nn.Optimizer, error) {
	all := nn.Optimizers()
	if name = strings.ToLower(name); name == AllOptimizers {
		return all, nil
	}
	if i := slices.Index(namesOf(all), name); i >= 0 {
		return all[i : i+1], nil
	}
	if name == "sgd" {
		return nil, errors.New("PyTorch's SGD is gd, momentum or nesterov here, and a batch makes it stochastic")
	}
	return nil, CheckChoice(name, append(namesOf(all), AllOptimizers)...)
}

func (s Scene) optimizerOf(path Path) nn.Optimizer {
	if s.HasModel() && path.Optimizer+s.Training.Optimizer == "" {
		return nn.Adam // which needs the least tuning
	}
	return nn.Optimizers()[max(slices.Index(namesOf(nn.Optimizers()), cmp.Or(path.Optimizer, s.Training.Optimizer)), 0)]
}

// DescentOf is how one of a valid scene's paths trains.
func (s Scene) DescentOf(path Path) nn.Descent {
	optimizer := s.optimizerOf(path)
	d := optimizer.Descent(0)
	if s.HasModel() && s.Patterns() > mostUnbatched {
		d.Batch = usualBatch
	}
	for _, knob := range Knobs() {
		if value := cmp.Or(*knob.in(&path.Tuning), *knob.in(&s.Training.Tuning)); value != nil && knob.Fits(optimizer) {
			knob.set(&d, *value)
		}
	}
	if path.Rate == nil {
		d.Rate = s.rateOf(optimizer)
	}
	if d.Batch >= s.Patterns() {
		d.Batch = 0
	}
	d.Frozen, _ = s.frozen()
	return d
}

// Descent is the plain gradient descent that a valid scene's lesson teaches.
func (s Scene) Descent() nn.Descent {
	frozen, _ := s.frozen()
	return nn.Descent{Rate: s.rateOf(nn.GD), Frozen: frozen}
}

// AllPlain reports whether every path is plain gradient descent, and so can be worked through as a lesson.
func (s Scene) AllPlain() bool {
	return !slices.ContainsFunc(s.Paths, func(p Path) bool { return !s.DescentOf(p).Plain() })
}

// rateOf is the rate of an optimizer's paths, unless they have their own.
func (s Scene) rateOf(o nn.Optimizer) float64 {
	if s.Training.Rate != nil && o == s.optimizerOf(Path{}) {
		return *s.Training.Rate
	}
	if rate, given := s.Training.Rates[NameOf(o)]; given {
		return rate
	}
	return s.suitedRate(o)
}

// WithRateOf gives an optimizer's paths a rate, unless they have their own.
func (s Scene) WithRateOf(o nn.Optimizer, rate float64) Scene {
	if o == s.optimizerOf(Path{}) {
		s.Training.Rate = &rate
	} else {
		s.Training.Rates = withEntry(s.Training.Rates, NameOf(o), rate)
	}
	return s
}

func withEntry(table map[string]float64, name string, value float64) map[string]float64 {
	changed := map[string]float64{}
	maps.Copy(changed, table)
	changed[name] = value
	return changed
}

// completeTraining checks how the paths descend, and gives each optimizer of a race its own path.
func (s *Scene) completeTraining() error {
	if s.Training.Optimizer = strings.ToLower(s.Training.Optimizer); s.Training.Optimizer == AllOptimizers {
		s.Training.Optimizer = ""
		*s = s.WithPath(EveryPath, func(p *Path) { p.Optimizer = cmp.Or(p.Optimizer, AllOptimizers) })
	}
	if _, err := Optimizers(cmp.Or(s.Training.Optimizer, AllOptimizers)); err != nil {
		return at("training.optimizer", err)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Training.Rates)) {
		if err := cmp.Or(CheckChoice(name, namesOf(nn.Optimizers())...), CheckRate(s.Training.Rates[name])); err != nil {
			return at("training.rates", err)
		}
	}
	var paths []Path
	for p, path := range s.Paths {
		racers, err := s.racers(path)
		if err != nil {
			return at(item("path", p), err)
		}
		paths = append(paths, racers...)
	}
	err := at("training", s.checkTuning(s.Training.Tuning, paths))
	if _, listed := s.Training.Rates[NameOf(s.optimizerOf(Path{}))]; listed {
		s.Training.Rate = nil
	}
	s.Paths = paths
	return err
}

func (s Scene) racers(path Path) (racers []Path, err error) {
	if path.Optimizer == "" {
		return []Path{path}, s.checkTuning(path.Tuning, []Path{path})
	}
	optimizers, err := Optimizers(path.Optimizer)
	for _, o := range optimizers {
		racer := path
		racer.Optimizer = NameOf(o)
		// A file's one rate is meant for the optimizers that it names too.
		if _, listed := s.Training.Rates[racer.Optimizer]; !listed && o != s.optimizerOf(Path{}) {
			racer.Rate = cmp.Or(racer.Rate, s.Training.Rate)
		}
		racers = append(racers, racer)
	}
	return racers, cmp.Or(at("optimizer", err), s.checkTuning(path.Tuning, racers))
}

func (s Scene) checkTuning(t Tuning, paths []Path) error {
	for _, knob := range Knobs() {
		if value := *knob.in(&t); value != nil {
			if err := cmp.Or(knob.check(*value), s.CheckUse(knob, paths...)); err != nil {
				return at(knob.Key, err)
			}
		}
	}
	return nil
}
