package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// inPaths is the commands that run a descent.
const inPaths = scene.InLandscapes | scene.InCycle

// pathFlags make a path for each start, optimizer, schedule, noise and rate.
type pathFlags struct {
	starts     []scene.Path
	optimizers []nn.Optimizer
	// racing says that all optimizers were asked for in one word.
	racing bool
	// rates has those of --lr, and assignedRates those of --set rate=.
	rates, assignedRates []float64
	// hyperparameters has the others, by their keys. Only the schedule and the noise may have several values.
	hyperparameters map[string][]float64
}

func (p *pathFlags) startFlags(command scene.Commands) []flag {
	var names []string
	for _, optimizer := range nn.Optimizers() {
		names = append(names, scene.NameOf(optimizer))
	}
	start := flag{
		name: "start", form: "X,Y", repeatable: true, help: "start a path here, or at X on a curve; repeatable",
		in: inPaths, does: "starts a path", needs: []need{needsStarts, needsOnePath},
		parse: p.parseStart,
	}
	optimizer := flag{
		name: "optimizer", form: "NAME", repeatable: true, choices: append([]string{scene.AllOptimizers}, names...),
		help: strings.Join(names, ", ") + ", or all for a race; repeatable",
		in:   inPaths, does: "chooses the paths' optimizers", needs: []need{needsDescent, needsOnePath},
		parse: p.parseOptimizer,
	}
	if command == scene.InCycle {
		start.help = "start from these values of the plane's two parameters"
		optimizer.help = "gd or momentum"
	}
	return []flag{start, optimizer}
}

func (p *pathFlags) parseStart(text string) error {
	start, err := scene.ParsePlace(text, "X,Y, such as -2,6, or X on a curve")
	p.starts = append(p.starts, scene.Path{Start: start})
	return err
}

func (p *pathFlags) parseOptimizer(text string) error {
	named, err := scene.Optimizers(text)
	p.optimizers = append(p.optimizers, named...)
	p.racing = p.racing || len(named) > 1
	return err
}

// hyperparameterFlags has one for each of the table's rows.
func (p *pathFlags) hyperparameterFlags(command scene.Commands) []flag {
	var flags []flag
	for _, h := range scene.Hyperparameters() {
		f := flag{name: flagName(h), form: "N", help: h.Meaning, parse: p.parseHyperparameter(h)}
		switch {
		case h.Key == scene.RateKey:
			f = p.rateFlag(command)
		case h.Key == scene.SeedKey:
			f.in, f.does, f.needs = scene.InLandscapes, "decides what is random", []need{needsChance, needsPathToPrint}
		case h.Key == scene.ShuffleKey:
			f.form, f.actsWhenOff = "", true
			f.in, f.does, f.needs = inPaths, "orders the batches", []need{needsBatches, needsDescent}
		case h.Key == scene.ScheduleKey, h.Key == scene.NoiseKey:
			if h.Choices != nil {
				f.form, f.choices = "NAME", h.Choices
				f.help += ": " + scene.Listed(h.Choices, "or")
			}
			f.repeatable = true
			f.help += "; repeatable, for a path with each"
			f.in, f.does, f.needs = inPaths, "tunes the paths' descent", []need{needsDescent, needsOnePath}
		case h.Universal(), h.Fits(nn.Momentum): // cycle has these, since they decide whether it can follow a path
			f.in, f.does, f.needs = inPaths, "tunes the paths' descent", []need{needsDescent}
		default:
			f.in, f.does, f.needs = scene.InLandscapes, "tunes an optimizer other than gd", []need{needsDescent}
		}
		flags = append(flags, f)
	}
	return flags
}

func flagName(h scene.Hyperparameter) string {
	if h.Key == scene.RateKey {
		return "lr"
	}
	return strings.ReplaceAll(h.Key, "_", "-")
}

func (p *pathFlags) parseHyperparameter(h scene.Hyperparameter) func(string) error {
	return func(text string) error {
		value, err := h.Parse(text)
		p.hyperparameters[h.Key] = append(p.hyperparameters[h.Key], value)
		return err
	}
}

func (p *pathFlags) rateFlag(command scene.Commands) flag {
	help := "the learning rate"
	if command != scene.InCycle {
		help += "; repeatable, for a path at each"
	}
	return flag{
		name: "lr", form: "RATE", repeatable: true, help: help,
		in: inPaths, does: "sets the learning rate", needs: []need{needsRate, needsOnePath},
		parse: func(text string) error {
			rate, err := scene.ParseNumbers(text, ",", 1, "a number, such as 0.5; repeat --lr for several")
			if err != nil {
				return err
			}
			p.rates = append(p.rates, rate[0])
			return scene.CheckRate(rate[0])
		},
	}
}

// race replaces the scene's paths by one for each start and optimizer.
func (p *pathFlags) race(s loaded.Scene) (loaded.Scene, error) {
	if p.starts == nil && p.optimizers == nil {
		return s, nil
	}
	for _, path := range p.starts {
		if err := s.Surface.CheckPlace(path.Start); err != nil {
			return s, blaming("--start", err)
		}
	}
	starts := p.starts
	if starts == nil {
		starts = edit.Starts(s)
	}
	if p.starts == nil && p.racing { // a race is from one start
		starts = starts[:min(len(starts), 1)]
	}
	if err := scene.CheckEffort(len(starts)*max(len(p.optimizers), 1), 0); err != nil {
		return s, blaming("--start and --optimizer", err)
	}
	return edit.Race(s, starts, p.optimizers), nil
}

// tune gives every path the hyperparameters and the rate. Several values of one make a path for each.
func (p *pathFlags) tune(s loaded.Scene) (loaded.Scene, error) {
	for _, h := range scene.Hyperparameters() {
		values := p.hyperparameters[h.Key]
		if values == nil {
			continue
		}
		tuned := edit.RaceValues(s, h, values)
		if err := cmp.Or(tuned.CheckUse(h, tuned.Paths...), scene.CheckEffort(len(tuned.Paths), 0)); err != nil {
			return s, blaming("--"+flagName(h), err)
		}
		s = tuned
	}
	rates := slices.Concat(p.rates, p.assignedRates)
	switch {
	case len(rates) == 0:
		return s, nil
	case p.assignedRates != nil && p.rates != nil:
		return s, errors.New("--set rate= and --lr each give the rate; leave one out")
	case len(p.assignedRates) > 1:
		return s, errors.New("--set: rate is given twice; repeat --lr for a path at each rate")
	case len(rates) > 1 && len(s.Paths.Trained()) == 0:
		return s, errors.New("--lr " + noTrainedPath)
	}
	s = edit.RaceRates(s, rates)
	return s, blaming("--lr makes a path for each start, optimizer and rate", scene.CheckEffort(len(s.Paths), 0))
}

// checkTrainingFlags refuses the flags of a path where files give the surface, and nothing is trained on it.
func checkTrainingFlags(s loaded.Scene, given *arguments) error {
	if !s.Traits().RecordsPaths || len(s.Paths.Trained()) > 0 || s.Picture.Basins {
		return nil
	}
	names := []string{"steps"}
	for _, h := range scene.Hyperparameters() {
		if h.Key != scene.SeedKey || !s.Traits().Seeded {
			names = append(names, flagName(h))
		}
	}
	if i := slices.IndexFunc(names, given.has); i >= 0 {
		return fmt.Errorf("--%s %s", names[i], noTrainedPath)
	}
	return nil
}
