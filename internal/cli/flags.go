package cli

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
)

// flagValue is a flag that a function checks and applies.
type flagValue struct {
	form, preset string
	set          func(text string) error
}

func (f flagValue) Set(text string) error { return f.set(text) }
func (f flagValue) String() string        { return f.preset }
func (f flagValue) Type() string          { return f.form }

type flags struct{ *cobra.Command }

func (f flags) add(name, form, preset, usage string, set func(text string) error) {
	f.Flags().Var(flagValue{form, preset, set}, name, usage)
}

func (o *options) addFlags(f flags) {
	f.Flags().SortFlags = false
	o.addSurfaceFlags(f)
	f.declare(modelEffect(), o.addModelFlags)
	o.addPathFlags(f)
	o.addCameraFlags(f)
	o.addMomentFlags(f)
	o.addPictureFlags(f)
}

func (o *options) addSurfaceFlags(f flags) {
	const usage = "the surface z = TEXT, in two variables, such as 'x^2 + 3y^2'"
	f.add("formula", "TEXT", "", usage, func(text string) error {
		o.formula = &text
		return nil
	})
	f.add("set", "NAME=VALUE", "", "change a number, such as W1[1,2]=0.5, x[2]=1 or a formula's a=2; repeatable", o.addSet)
	f.Flags().StringVar(&o.plane, "plane", "", "the parameters `X:Y` along the axes, such as W1[1,1]:b2[1]")
	f.add("x", "LO:HI", "", "the range along x", o.setRange(func(s *loaded.Scene) *[]float64 { return &s.Surface.X.Range }))
	f.add("y", "LO:HI", "", "the range along y", o.setRange(func(s *loaded.Scene) *[]float64 { return &s.Surface.Y.Range }))
	f.add("z", "LO:HI", "", "a fixed range for the height", o.setRange(func(s *loaded.Scene) *[]float64 { return &s.Surface.Z.Range }))
	f.add("scale", "NAME", "", "the height's scale: linear or log", o.setChoice(func(s *loaded.Scene) *string { return &s.Surface.Z.Scale }, scene.ScaleLinear, scene.ScaleLog))
	f.add("grid", "N|NXxNY", "", "sample counts, both ends included", o.setGrid)
	f.add("pattern", "N", "", "draw this pattern's share of the loss alone", o.setCount(0, func(s *loaded.Scene, n int) { s.Surface.Pattern = n }))
	f.add("backend", "NAME", "auto", "what computes the heights: auto, compute, fragment or cpu", o.setBackend)
}

func (o *options) addPathFlags(f flags) {
	start := "start a path here, in place of the scene's; repeatable"
	optimizer := "gd, momentum, nesterov, adagrad, rmsprop, adam, adamw, or all for a race; repeatable"
	rate := "the learning rate; repeatable, for a path at each"
	if o.command == inCycle {
		start = "start from these values of the plane's two parameters"
		optimizer = "gd, for a scene whose first path has another"
		rate = "the learning rate"
	}
	f.add("start", "X,Y", "", start, o.addStart)
	f.add("optimizer", "NAME", "", optimizer, func(text string) error {
		named, err := scene.Optimizers(text)
		o.optimizers, o.race = append(o.optimizers, named...), o.race || len(named) > 1
		return err
	})
	f.add("steps", "N", "", "the steps of each path", o.setCount(0, func(s *loaded.Scene, n int) { s.Training.Steps = n }))
	f.add("lr", "RATE", "", rate, o.addRate)
	for _, knob := range scene.Knobs() {
		if knob.Key != scene.RateKey {
			f.add(flagName(knob), "N", "", knob.Meaning, o.setKnob(knob))
		}
	}
}

func flagName(knob scene.Knob) string {
	if knob.Key == scene.RateKey {
		return "lr"
	}
	return strings.ReplaceAll(knob.Key, "_", "-")
}

func (o *options) addSwitch(f flags, name, usage string, apply func(*loaded.Scene, bool)) {
	f.Flags().BoolFunc(name, usage, func(text string) error {
		on, err := strconv.ParseBool(text)
		o.edit(func(s *loaded.Scene) { apply(s, on) })
		return err
	})
}

func (o *options) addSet(text string) error {
	if name, value, _ := strings.Cut(text, "="); strings.EqualFold(strings.TrimSpace(name), scene.RateKey) {
		rate, err := scene.ParseNumber(value)
		o.setRates = append(o.setRates, rate)
		return blaming(scene.RateKey, cmp.Or(err, scene.CheckRate(rate)))
	}
	o.sets = append(o.sets, text)
	return nil
}

func (o *options) addRate(text string) error {
	rate, err := numbers(text, ",", 1, "a number, such as 0.5; repeat --lr for several")
	if err != nil {
		return err
	}
	o.rates = append(o.rates, rate[0])
	return scene.CheckRate(rate[0])
}

func (o *options) setKnob(knob scene.Knob) func(string) error {
	return func(text string) error {
		value, err := numbers(text, ",", 1, "a number, such as 0.5")
		if err != nil {
			return err
		}
		o.knobs[knob.Key] = value[0]
		return knob.Check(value[0])
	}
}

func (o *options) edit(change func(*loaded.Scene)) { o.edits = append(o.edits, change) }

func (o *options) setRange(axis func(*loaded.Scene) *[]float64) func(string) error {
	return func(text string) error {
		ends, err := numbers(text, ":", 2, "LO:HI, such as -5:5")
		if err != nil {
			return err
		}
		o.edit(func(s *loaded.Scene) { *axis(s) = ends })
		return scene.CheckRange(ends)
	}
}

func (o *options) setGrid(text string) error {
	counts := wholeNumbers(text)
	if len(counts) == 1 {
		counts = append(counts, counts[0])
	}
	o.edit(func(s *loaded.Scene) { s.Surface.Grid = counts })
	return scene.CheckGrid(counts)
}

func (o *options) setBackend(text string) error {
	o.backend = heights.Backend(strings.ToLower(text))
	o.edit(func(s *loaded.Scene) {
		s.Surface.Backend = map[heights.Backend]string{heights.CPU: scene.BackendCPU}[o.backend]
	})
	return scene.CheckChoice(string(o.backend), string(heights.Auto), string(heights.Compute), string(heights.Fragment), string(heights.CPU))
}

func (o *options) addStart(text string) error {
	start, err := numbers(text, ",", 2, "X,Y, such as -2,6")
	if err != nil {
		return err
	}
	o.starts = append(o.starts, scene.Path{Start: start})
	return scene.CheckStart(start)
}

func (o *options) setCount(least int, apply func(*loaded.Scene, int)) func(string) error {
	return func(text string) error {
		count, err := wholeNumber(text, least, scene.MaxSteps)
		o.edit(func(s *loaded.Scene) { apply(s, count) })
		return err
	}
}

func (o *options) setChoice(key func(*loaded.Scene) *string, choices ...string) func(string) error {
	return func(text string) error {
		o.edit(func(s *loaded.Scene) { *key(s) = strings.ToLower(text) })
		return scene.CheckChoice(strings.ToLower(text), choices...)
	}
}
