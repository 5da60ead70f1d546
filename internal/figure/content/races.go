package content

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// Describe puts a descent in words: its optimizer, its rate, and any setting that is not the optimizer's default.
func (p *Plot) Describe(d nn.Descent) string {
	lead := d.Optimizer.Info().Title + " at rate " + Assignment(Plain(p.RateSymbol()), d.Rate)
	return strings.Join(append([]string{lead}, UnusualSettings(d)...), ", ")
}

// Assignment writes "name = value" with spaces that do not break.
func Assignment(name string, value float64) string {
	return name + "\u00a0=\u00a0" + notation.Significant(value, 6)
}

// unbroken gives a phrase spaces that do not break.
func unbroken(phrase string) string {
	return strings.ReplaceAll(phrase, " ", "\u00a0")
}

// setting writes one hyperparameter of a descent with spaces that do not break.
func setting(h scene.Hyperparameter, d nn.Descent) string {
	value := h.Of(d)
	switch h.Key {
	case scene.BatchKey:
		if value == 1 {
			return unbroken("pattern by pattern")
		}
		return unbroken(fmt.Sprintf("batch %d", d.Batch))
	case scene.SeedKey:
		return unbroken(fmt.Sprintf("seed %d", d.Seed))
	case scene.ShuffleKey:
		return unbroken("in order")
	case scene.NoiseKey:
		return unbroken(fmt.Sprintf("noise %s", Assignment(h.Symbol, value)))
	case scene.ScheduleKey:
		return shapeWords(d.Schedule)
	case scene.WarmupKey:
		return unbroken(fmt.Sprintf("warm-up %d", d.Schedule.Warmup))
	}
	return Assignment(h.Symbol, value)
}

// shapeWords describes the shape of a schedule together with its numbers.
func shapeWords(s nn.Schedule) string {
	gamma := notation.Significant(s.Gamma, 8)
	switch {
	case s.Shape == nn.Stepped && s.StepSize > 1:
		return unbroken(fmt.Sprintf("×%s every %d steps", gamma, s.StepSize))
	case s.Shape == nn.Stepped || s.Shape == nn.Exponential:
		return unbroken(fmt.Sprintf("×%s each step", gamma))
	}
	return unbroken(fmt.Sprintf("%s decay", s.Shape))
}

// UnusualSettings lists those of a descent, but for its rate, that are not its optimizer's defaults.
func UnusualSettings(d nn.Descent) []string { return unusualAmong(scene.Hyperparameters(), d) }

// ScheduleAndNoise lists those of them that describe its schedule and its noise.
func ScheduleAndNoise(d nn.Descent) []string {
	return unusualAmong(append(scene.ScheduleHyperparameters(), scene.HyperparameterNamed(scene.NoiseKey)), d)
}

func unusualAmong(hyperparameters []scene.Hyperparameter, d nn.Descent) (settings []string) {
	defaults := d.Optimizer.Descent(d.Rate)
	for _, h := range hyperparameters {
		withShape := h.Key == scene.GammaKey || h.Key == scene.StepSizeKey
		if h.Of(d) != h.Of(defaults) && h.Acts(d) && !withShape {
			settings = append(settings, setting(h, d))
		}
	}
	return settings
}

// SharedSettings lists the unusual settings that every trained path has. It begins with their optimizer if their
// names leave that out.
func SharedSettings(paths []plot.Path) []string {
	shared := commonSettings(paths)
	if namedBySettings(paths) {
		return slices.Insert(shared, 0, paths[0].Descent.Optimizer.String())
	}
	return shared
}

func commonSettings(paths []plot.Path) []string {
	trained := slices.DeleteFunc(slices.Clone(paths), func(p plot.Path) bool { return p.Recorded })
	if len(trained) == 0 {
		return nil
	}
	shared := UnusualSettings(trained[0].Descent)
	for _, path := range trained[1:] {
		own := UnusualSettings(path.Descent)
		shared = slices.DeleteFunc(shared, func(setting string) bool { return !slices.Contains(own, setting) })
	}
	return shared
}

// ownSettings lists what sets each path apart from the others, but for its optimizer and its rate.
func ownSettings(paths []plot.Path) (settings [][]string) {
	shared := commonSettings(paths)
	isShared := func(setting string) bool { return slices.Contains(shared, setting) }
	for _, path := range paths {
		own := slices.DeleteFunc(UnusualSettings(path.Descent), isShared)
		if !isScheduled(path) && slices.ContainsFunc(paths, isScheduled) {
			own = slices.Insert(own, 0, unbroken("constant rate"))
		}
		if !isNoisy(path) && slices.ContainsFunc(paths, isNoisy) {
			own = append(own, unbroken("no noise"))
		}
		settings = append(settings, own)
	}
	return settings
}

// namedBySettings reports whether the paths compare the schedules or the noise of one optimizer, and so each has
// words of its own.
func namedBySettings(paths []plot.Path) bool {
	other := func(p plot.Path) bool { return p.Recorded || p.Descent.Optimizer != paths[0].Descent.Optimizer }
	compared := slices.ContainsFunc(paths, isScheduled) || slices.ContainsFunc(paths, isNoisy)
	wordless := func(own []string) bool { return len(own) == 0 }
	return compared && !slices.ContainsFunc(paths, other) && !slices.ContainsFunc(ownSettings(paths), wordless)
}

// racerNames names each path by what sets it apart. It returns nil if they all descend alike and none has a name.
func racerNames(paths []plot.Path) (names []string) {
	standsOut := func(p plot.Path) bool {
		return p.Name != "" || p.Recorded != paths[0].Recorded || !kind.Alike(p.Descent, paths[0].Descent)
	}
	if !slices.ContainsFunc(paths, standsOut) {
		return nil
	}
	bySettings := namedBySettings(paths)
	for i, words := range ownSettings(paths) {
		switch path := paths[i]; {
		case path.Recorded:
			words = []string{cmp.Or(path.Name, "Recorded")}
		case !bySettings:
			words = slices.Insert(words, 0, path.Descent.Optimizer.String())
		}
		names = append(names, strings.Join(words, ", "))
	}
	return names
}

// HasSchedule reports whether any path's rate follows a schedule.
func (p *Plot) HasSchedule() bool { return slices.ContainsFunc(p.Paths, isScheduled) }

func isNoisy(path plot.Path) bool { return path.Descent.Noise != 0 }

func isScheduled(path plot.Path) bool { return path.Descent.Schedule.Varies() }

// Phrases is [Plot.Describe] in parts: the optimizer, the rate, and each unusual setting.
func (p *Plot) Phrases(d nn.Descent) []string {
	return append([]string{d.Optimizer.Info().Title, Assignment(Plain(p.RateSymbol()), d.Rate)}, UnusualSettings(d)...)
}
