package loaded

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"errorscape/internal/scene"
)

// Split is one way to divide a scene into plots.
type Split struct {
	// Name is the value of split.by, and Label and Tip describe it in the window.
	Name, Label, Tip string
	// Advice says how to get a second plot from a scene that gives only one.
	Advice string

	// OfPaths says that the plots have the same surface, and only share its paths out.
	OfPaths bool

	// divide fails if one of the plots cannot be.
	divide func(Scene) ([]Plot, error)
}

// Splits lists every split, in the order of [scene.SplitNames].
func Splits() []Split {
	return []Split{{
		Name: scene.SplitRate, Label: "Rate", Tip: "A plot for each learning rate",
		Advice:  "give two or more rates, as in --lr 0.01 --lr 0.1",
		OfPaths: true, divide: byPaths(rateHeading),
	}, {
		Name: scene.SplitOptimizer, Label: "Optimizer", Tip: "A plot for each optimizer",
		Advice:  "give two or more optimizers, as in --optimizer gd --optimizer adam",
		OfPaths: true, divide: byPaths(optimizerHeading),
	}, {
		Name: scene.SplitStart, Label: "Start", Tip: "A plot for each starting point",
		Advice:  "give two or more starts, as in --start 1,2 --start -3,1",
		OfPaths: true, divide: byPaths(startHeading),
	}, {
		Name: scene.SplitMetric, Label: "Metric", Tip: "A plot for each thing that the height can measure",
		Advice: "it needs a classifier with --data, or a stored grid of several metrics",
		divide: byMetric,
	}, {
		Name: scene.SplitLoss, Label: "Loss", Tip: "A plot for each loss function",
		Advice: "give a network two or more losses, as in --loss mse --loss binary-cross-entropy",
		divide: byLoss,
	}}
}

// splitNamed returns false for a scene that is not split.
func splitNamed(name string) (Split, bool) {
	splits := Splits()
	if i := slices.IndexFunc(splits, func(split Split) bool { return split.Name == name }); i >= 0 {
		return splits[i], true
	}
	return Split{}, false
}

// SplitsSurface reports whether the scene's split gives its plots different heights.
func (s Scene) SplitsSurface() bool {
	split, found := splitNamed(s.Split.By)
	return found && !split.OfPaths
}

// splitOf returns the plots of one source, of which there is at least one.
func splitOf(s Scene) []Plot {
	if split, found := splitNamed(s.Split.By); found && !s.Unread() {
		if plots, err := split.divide(s); err == nil && len(plots) > 0 {
			return plots
		}
	}
	return []Plot{wholePlot(s, "")}
}

// wholePlot is a plot with all of a scene's paths.
func wholePlot(s Scene, heading string) Plot {
	return Plot{Scene: s, Heading: heading, Paths: everyIndex(s.Paths)}
}

// byPaths gives the trained paths that have the same heading a plot. Recorded paths are in every plot.
func byPaths(headingOf func(Scene, scene.Path) string) func(Scene) ([]Plot, error) {
	return func(s Scene) (plots []Plot, _ error) {
		s = s.WithDefaults() // which would otherwise suit each plot's own paths
		headings := make([]string, len(s.Paths))
		for index, path := range s.Paths {
			if !path.Recorded {
				headings[index] = headingOf(s, path)
			}
		}
		for index, heading := range headings {
			if heading == "" || slices.Index(headings, heading) < index {
				continue
			}
			isElsewhere := func(other int) bool { return headings[other] != "" && headings[other] != heading }
			indices := slices.DeleteFunc(everyIndex(s.Paths), isElsewhere)
			one := s
			one.Paths = s.Paths.Only(indices)
			plots = append(plots, Plot{Scene: one, Heading: heading, Paths: indices})
		}
		return plots, nil
	}
}

func rateHeading(s Scene, path scene.Path) string {
	return cmp.Or(s.Notation.Rate, "η") + " = " + spellNumber(s.DescentOf(path).Rate)
}

func optimizerHeading(s Scene, path scene.Path) string { return s.OptimizerOf(path).String() }

func startHeading(s Scene, path scene.Path) string {
	place := s.PlaceOf(path)
	if place == nil {
		return "From the first weights"
	}
	return "From (" + spellNumber(place[0]) + ", " + spellNumber(place[1]) + ")"
}

func spellNumber(value float64) string {
	const digits = 10 // which tell typed numbers apart, and hide rounding errors
	return strings.ReplaceAll(strconv.FormatFloat(value, 'g', digits, 64), "-", "−")
}

func byMetric(s Scene) (plots []Plot, _ error) {
	metrics := s.Metrics()
	if metrics == nil {
		return nil, nil
	}
	for i, metric := range metrics.Metrics() {
		one := s
		if i != metrics.ShownMetric() {
			one.Scene = metrics.WithMetric(metric.Key)
		}
		if one, err := one.WithFilesOf(s); err == nil { // a regression has no error rate
			plots = append(plots, wholePlot(one, metric.Label))
		}
	}
	return plots, nil
}

func byLoss(s Scene) (plots []Plot, _ error) {
	for _, name := range s.Split.Losses {
		one := s
		one.Network.Loss = name
		plots = append(plots, wholePlot(one, name))
	}
	return plots, nil
}
