package content

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
	"errorscape/nn"
)

// Describe puts a descent in words: its optimizer, its rate, and any setting that is not the optimizer's default.
func (p *Plot) Describe(d nn.Descent) string {
	lead := d.Optimizer.Info().Title + " at rate " + Assignment(Plain(p.RateSymbol()), d.Rate)
	return strings.Join(append([]string{lead}, unusualSettings(d)...), ", ")
}

// Assignment writes "name = value" with spaces that do not break.
func Assignment(name string, value float64) string {
	return name + "\u00a0=\u00a0" + notation.Significant(value, 6)
}

// setting writes one hyperparameter of a descent with spaces that do not break.
func setting(h scene.Hyperparameter, d nn.Descent) string {
	value := h.Of(d)
	switch {
	case h.Key == scene.BatchKey && value == 0:
		return "all\u00a0patterns"
	case h.Key == scene.BatchKey && value == 1:
		return "pattern\u00a0by\u00a0pattern"
	case h.Key == scene.BatchKey || h.Key == scene.SeedKey:
		return fmt.Sprintf("%s\u00a0%.0f", h.Symbol, value)
	}
	return Assignment(h.Symbol, value)
}

// unusualSettings lists those of a descent, but for its rate, that are not its optimizer's defaults.
func unusualSettings(d nn.Descent) (settings []string) {
	defaults := d.Optimizer.Descent(d.Rate)
	for _, h := range scene.Hyperparameters() {
		idle := h.Key == scene.SeedKey && d.Batch == 0
		if h.Of(d) != h.Of(defaults) && !idle {
			settings = append(settings, setting(h, d))
		}
	}
	return settings
}

// SharedSettings lists the unusual settings that every trained path has.
func SharedSettings(paths []plot.Path) []string {
	trained := slices.DeleteFunc(slices.Clone(paths), func(p plot.Path) bool { return p.Recorded })
	if len(trained) == 0 {
		return nil
	}
	shared := unusualSettings(trained[0].Descent)
	for _, path := range trained[1:] {
		own := unusualSettings(path.Descent)
		shared = slices.DeleteFunc(shared, func(setting string) bool { return !slices.Contains(own, setting) })
	}
	return shared
}

// racerNames names each path by what sets it apart. It returns nil if they all descend alike and none has a name.
func racerNames(paths []plot.Path) (names []string) {
	standsOut := func(p plot.Path) bool {
		return p.Name != "" || p.Recorded != paths[0].Recorded || !reflect.DeepEqual(p.Descent, paths[0].Descent)
	}
	if !slices.ContainsFunc(paths, standsOut) {
		return nil
	}
	shared := SharedSettings(paths)
	isShared := func(setting string) bool { return slices.Contains(shared, setting) }
	for _, path := range paths {
		if path.Recorded {
			names = append(names, cmp.Or(path.Name, "Recorded"))
			continue
		}
		own := slices.DeleteFunc(unusualSettings(path.Descent), isShared)
		names = append(names, strings.Join(append([]string{path.Descent.Optimizer.String()}, own...), ", "))
	}
	return names
}
