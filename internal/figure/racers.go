package figure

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

// setting spells one knob of a descent. Its spaces do not break.
func setting(knob scene.Knob, d nn.Descent) string {
	switch value := knob.Of(d); {
	case knob.Key == scene.BatchKey && value == 0:
		return "all\u00a0patterns"
	case knob.Key == scene.BatchKey && value == 1:
		return "pattern\u00a0by\u00a0pattern"
	case knob.Key == scene.BatchKey || knob.Key == scene.SeedKey:
		return fmt.Sprintf("%s\u00a0%.0f", knob.Symbol, value)
	default:
		return knob.Symbol + "\u00a0=\u00a0" + notation.Significant(value, 6)
	}
}

// unusual lists a descent's settings that are not its optimizer's defaults.
func unusual(d nn.Descent) (settings []string) {
	for _, knob := range scene.Knobs()[1:] {
		if knob.Of(d) != knob.Of(d.Optimizer.Descent(0)) && (knob.Key != scene.SeedKey || d.Batch > 0) {
			settings = append(settings, setting(knob, d))
		}
	}
	return settings
}

// shared is the unusual settings that every trained path has.
func shared(paths []plot.Path) []string {
	paths = slices.DeleteFunc(slices.Clone(paths), func(p plot.Path) bool { return p.Recorded })
	if len(paths) == 0 {
		return nil
	}
	return slices.DeleteFunc(unusual(paths[0].Descent), func(setting string) bool {
		return slices.ContainsFunc(paths, func(p plot.Path) bool { return !slices.Contains(unusual(p.Descent), setting) })
	})
}

// sharers says whose settings [shared] lists.
func sharers(paths []plot.Path) string {
	if slices.ContainsFunc(paths, func(p plot.Path) bool { return p.Recorded }) {
		return "Paths trained here"
	}
	return "All paths"
}

// racers names each path by what sets it apart, or is nil if they all descend alike and none has a name.
func racers(paths []plot.Path) (names []string) {
	if !slices.ContainsFunc(paths, func(p plot.Path) bool {
		return p.Name != "" || p.Recorded != paths[0].Recorded || !reflect.DeepEqual(p.Descent, paths[0].Descent)
	}) {
		return nil
	}
	common := shared(paths)
	for _, path := range paths {
		if path.Recorded {
			names = append(names, cmp.Or(path.Name, "Recorded"))
			continue
		}
		own := slices.DeleteFunc(unusual(path.Descent), func(setting string) bool { return slices.Contains(common, setting) })
		names = append(names, strings.Join(append([]string{path.Descent.Optimizer.String()}, own...), ", "))
	}
	return names
}

// rateTexts spells each path's rate, with as many digits as it takes to tell different ones apart.
func rateTexts(paths []plot.Path) []string {
	const usualDigits, mostDigits = 4, 17
	texts := make([]string, len(paths))
	for digits := usualDigits; ; digits++ {
		rates, apart := map[string]float64{}, true
		for i, path := range paths {
			texts[i] = notation.Significant(path.Descent.Rate, digits)
			if path.Recorded {
				texts[i] = "–"
			}
			if other, taken := rates[texts[i]]; taken && other != path.Descent.Rate {
				apart = false
			}
			rates[texts[i]] = path.Descent.Rate
		}
		if apart || digits == mostDigits {
			return texts
		}
	}
}

func (f *Figure) rateSymbol() notation.Node {
	if f.Names == nil {
		return notation.Letter("η")
	}
	return f.Names.Rate()
}

// describe is a descent in words.
func (f *Figure) describe(d nn.Descent) string {
	name := d.Optimizer.String()
	if d.Optimizer == nn.GD {
		name = "Gradient descent"
	}
	// The spaces around the equals sign do not break.
	return strings.Join(append([]string{name + " at rate " + plain(f.rateSymbol()) + "\u00a0=\u00a0" + notation.Significant(d.Rate, 6)}, unusual(d)...), ", ")
}
