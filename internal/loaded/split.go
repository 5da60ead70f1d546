package loaded

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"errorscape/internal/scene"
	"errorscape/internal/teach/notation/mathtext"
	"errorscape/nn"
)

// Split is one way to divide a scene into plots.
type Split struct {
	// Name is the value of split.by, and Label and Tip describe it in the window.
	Name, Label, Tip string
	// Advice says how to get a second plot from a scene that gives only one.
	Advice string

	// OfPaths says that the plots have the same surface, and only share its paths out.
	OfPaths bool

	// Suits reports whether a scene is of a kind that can have the split.
	Suits func(Scene) bool

	// divide fails if one of the plots cannot be.
	divide func(Scene) ([]Plot, error)
}

// Splits lists every split, in the order of [scene.SplitNames].
func Splits() []Split {
	return []Split{{
		Name: scene.SplitRate, Label: "Rate", Tip: "A plot for each learning rate",
		Advice:  "give two or more rates, as in --lr 0.01 --lr 0.1",
		OfPaths: true, Suits: hasPaths, divide: byPaths(rateHeading),
	}, {
		Name: scene.SplitOptimizer, Label: "Optimizer", Tip: "A plot for each optimizer",
		Advice:  "give two or more optimizers, as in --optimizer gd --optimizer adam",
		OfPaths: true, Suits: hasPaths, divide: byPaths(optimizerHeading),
	}, {
		Name: scene.SplitStart, Label: "Start", Tip: "A plot for each starting point",
		Advice:  "give two or more starts, as in --start 1,2 --start -3,1",
		OfPaths: true, Suits: hasSeveralPaths, divide: byPaths(startHeading),
	}, {
		Name: scene.SplitSchedule, Label: "Schedule", Tip: "A plot for each schedule of the rate",
		Advice:  "give two or more schedules, as in --schedule constant --schedule cosine",
		OfPaths: true, Suits: hasPaths, divide: byPaths(scheduleHeading),
	}, {
		Name: scene.SplitMetric, Label: "Metric", Tip: "A plot for each thing that the height can measure",
		Advice: "it needs a classifier with --data, a model with --test, or a stored grid of several metrics",
		Suits:  hasSeveralMetrics, divide: byMetric,
	}, {
		Name: scene.SplitLoss, Label: "Loss", Tip: "Squared error beside cross-entropy",
		Advice: "it needs a network and two or more losses, as in --loss sse --loss mse",
		Suits:  hasLoss, divide: byLoss,
	}, {
		Name: scene.SplitPenalty, Label: "Penalty", Tip: "An L1 penalty beside an L2 one",
		Advice: "give a formula or a network both penalties, as in --l1 0.1 --l2 0.1",
		Suits:  canBePenalised, divide: byPenalty,
	}, {
		Name: scene.SplitScaling, Label: "Scaling", Tip: "Raw features beside standardised ones",
		Advice: "it needs a new network with --data",
		Suits:  hasNewModel, divide: byScaling,
	}}
}

func hasPaths(s Scene) bool        { return len(s.Paths) > 0 }
func hasSeveralPaths(s Scene) bool { return len(s.Paths.Trained()) > 1 }
func hasLoss(s Scene) bool         { return s.Buildable() != nil }

func canBePenalised(s Scene) bool { return s.Equation() != nil || s.Weights() != nil }

func hasSeveralMetrics(s Scene) bool { return s.Metrics() != nil && len(s.Metrics().Metrics()) > 1 }

// hasNewModel is false of checkpoints, whose weights fit only one scaling.
func hasNewModel(s Scene) bool { return s.Scalable() != nil && !s.Model.HasWeights() }

// plotsOf returns no plots for a scene that the split does not suit.
func (split Split) plotsOf(s Scene) ([]Plot, error) {
	if !split.Suits(s) {
		return nil, nil
	}
	return split.divide(s)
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
		if plots, err := split.plotsOf(s); err == nil && len(plots) > 0 {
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

func scheduleHeading(s Scene, path scene.Path) string {
	shape := s.DescentOf(path).Schedule.Shape
	if shape == nn.Constant {
		return "Constant rate"
	}
	return strings.ToUpper(shape.String()[:1]) + shape.String()[1:] + " decay"
}

func startHeading(s Scene, path scene.Path) string {
	place := s.PlaceOf(path)
	if place == nil {
		return "From the first weights"
	}
	return "From (" + spellNumber(place[0]) + ", " + spellNumber(place[1]) + ")"
}

func spellNumber(value float64) string {
	const digits = 10 // which tell typed numbers apart, and hide rounding errors
	text := strconv.FormatFloat(value, 'g', digits, 64)
	if rounded, _ := strconv.ParseFloat(text, 64); math.Abs(value) >= 1e-6 && math.Abs(value) < 1 {
		text = strconv.FormatFloat(rounded, 'f', -1, 64)
	}
	return strings.ReplaceAll(text, "-", "−")
}

func byMetric(s Scene) (plots []Plot, _ error) {
	metrics := s.Metrics()
	for i, metric := range metrics.Metrics() {
		one := s
		if i != metrics.ShownMetric() {
			one.Scene = metrics.WithMetric(metric.Key)
		}
		one, err := one.WithFilesOf(s)
		if err != nil {
			return nil, err
		}
		plots = append(plots, wholePlot(one, mathtext.Escape(metric.Label)))
	}
	return plots, nil
}

func byLoss(s Scene) (plots []Plot, _ error) {
	names := s.Split.Losses
	if len(names) == 0 {
		names = usualLosses(s)
	}
	for _, name := range names {
		one, err := s.WithLossNamed(name)
		if err != nil {
			return nil, err
		}
		plots = append(plots, wholePlot(one, lossHeading(name, names)))
	}
	return plots, nil
}

// usualLosses returns a squared error and a cross-entropy, one of which is the network's own. It returns only that
// if the other does not suit the outputs.
func usualLosses(s Scene) []string {
	own := s.Task().Loss
	if own.Softmax || own.SkipsSigmoid {
		return []string{nn.MSE().Name, own.Name}
	}
	other, layers := nn.CrossEntropy(), s.Task().Network.Layers
	if layers[len(layers)-1].Activation.Name == nn.Sigmoid().Name {
		other = nn.BinaryCrossEntropy()
	}
	if _, err := s.WithLoss(other); err != nil {
		return []string{own.Name}
	}
	return []string{own.Name, other.Name}
}

// lossHeading names a loss by its family, unless another of the plots has a loss of that family.
func lossHeading(name string, all []string) string {
	familyOf := func(name string) string {
		if loss, _ := scene.LossNamed(name); loss.Softmax || loss.SkipsSigmoid {
			return "Cross-entropy"
		}
		return "Squared error"
	}
	isRelated := func(other string) bool { return other != name && familyOf(other) == familyOf(name) }
	if slices.ContainsFunc(all, isRelated) {
		return familyOf(name) + " (" + name + ")"
	}
	return familyOf(name)
}

func byPenalty(s Scene) ([]Plot, error) {
	both := s.Penalty
	if both.L1 == 0 || both.L2 == 0 {
		return nil, nil
	}
	l1, l2 := s, s
	l1.Penalty.L2 = 0
	l2.Penalty.L1 = 0
	return []Plot{
		wholePlot(l1, "L1 penalty, λ = "+spellNumber(both.L1)),
		wholePlot(l2, "L2 penalty, λ = "+spellNumber(both.L2)),
	}, nil
}

func byScaling(s Scene) ([]Plot, error) {
	isStandardised := s.Summary().Standardised
	other, err := s.WithStandardised(!isStandardised)
	raw, standardised := s, other
	if isStandardised {
		raw, standardised = other, s
	}
	return []Plot{wholePlot(raw, "Raw features"), wholePlot(standardised, "Standardised features")}, err
}
