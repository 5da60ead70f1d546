package function

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"errorscape/internal/plot"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// The most points of each kind that are drawn.
const (
	mostTraining = 400
	mostTest     = 200
	// fewPoints is as many as are drawn large, and are marked on the hidden units too.
	fewPoints = 12
)

// Subject is a network and its data, seen along one or two inputs. It keeps what it last computed, so only one
// goroutine at a time may use it.
type Subject struct {
	// UnitNames may have names for the units of each layer.
	UnitNames [][]string
	// Penalty is what the surface adds to the loss. It has a row of its own among the scores.
	Penalty nn.Penalty

	task nn.Task
	data kind.Data
	// inputs is as [Chart.Inputs], and means is where the others are held, as the network sees them.
	inputs [2]int
	means  []float64
	// x and y are the chart's scales, and output is that of the first target.
	x, y, output   plot.Scale
	training, test set
	last           *evaluation
}

// NewSubject shows the inputs with two indices, or with nil, the two that tell most about the targets.
func NewSubject(task nn.Task, data kind.Data, inputs []int) *Subject {
	s := &Subject{task: task, data: data, training: newSet(task, mostTraining)}
	s.means = means(task.Patterns, inputOf)
	test := task
	test.Patterns = data.Test
	s.test = newSet(test, mostTest)
	switch {
	case len(data.Inputs) == 1:
		s.inputs = [2]int{0, NoInput}
	case inputs != nil:
		s.inputs = [2]int(inputs)
	default:
		s.inputs = mostTelling(task.Patterns, data.Inputs)
	}
	s.chooseScales()
	return s
}

// Inputs is as [Chart.Inputs].
func (s *Subject) Inputs() [2]int { return s.inputs }

func (s *Subject) hasOneInput() bool { return s.inputs[1] == NoInput }

func (s *Subject) classifies() bool { return s.data.Classes != nil }

func (s *Subject) hiddenLayers() []nn.Layer {
	return s.task.Network.Layers[:len(s.task.Network.Layers)-1]
}

func (s *Subject) lastActivation() nn.Activation {
	return s.task.Network.Layers[len(s.hiddenLayers())].Activation
}

// classOf returns the class that a pattern should be given.
func classOf(pattern nn.Pattern) int {
	if len(pattern.Target) == 1 {
		return int(math.Round(pattern.Target[0]))
	}
	return slices.Index(pattern.Target, slices.Max(pattern.Target))
}

// own returns a pattern's input along x or y, in the data's own units.
func (s *Subject) own(pattern nn.Pattern, axis int) float64 {
	input := s.inputs[axis]
	return s.data.Inputs[input].Own(pattern.Input[input])
}

func (s *Subject) ownTarget(pattern nn.Pattern) float64 {
	return s.data.Targets[0].Own(pattern.Target[0])
}

// span is a low and a high end.
type span struct{ lo, hi float64 }

func (s span) length() float64 { return s.hi - s.lo }

func (s span) union(other span) span { return span{min(s.lo, other.lo), max(s.hi, other.hi)} }

// scale adds a share of its length at each end. A span of one value gets a length first.
func (s span) scale(margin float64) plot.Scale {
	if size := max(math.Abs(s.lo), math.Abs(s.hi)); s.length() <= max(1e-9*size, 1e-30) {
		half := max(size/2, 1)
		s = span{s.lo - half, s.hi + half}
	}
	return plot.NewScale(s.lo-margin*s.length(), s.hi+margin*s.length()).Rounded()
}

// spanOf covers some value of all the training and test patterns.
func (s *Subject) spanOf(value func(nn.Pattern) float64) span {
	all := span{math.Inf(1), math.Inf(-1)}
	for _, patterns := range [][]nn.Pattern{s.task.Patterns, s.data.Test} {
		for _, pattern := range patterns {
			v := value(pattern)
			all = all.union(span{v, v})
		}
	}
	return all
}

// bounds returns the values between which an activation stays, if it saturates.
func bounds(a nn.Activation) (s span, bounded bool) {
	const saturated = 1000
	return span{a.Value(-saturated), a.Value(saturated)}, a.PeakSlope > 0
}

// chooseScales depends on the data alone, so that the axes stay still while the weights change.
func (s *Subject) chooseScales() {
	margin := 0.04
	if len(s.task.Patterns) <= fewPoints {
		margin = 0.25
	}
	output := s.spanOf(s.ownTarget)
	if reach, bounded := bounds(s.lastActivation()); s.classifies() {
		output = span{0, 1}
	} else if bounded {
		output = output.union(reach)
	}
	s.output = output.scale(0)

	x := s.spanOf(func(p nn.Pattern) float64 { return s.own(p, 0) })
	if s.hasOneInput() {
		s.x, s.y = x.scale(margin), output.scale(0.08)
		return
	}
	y := s.spanOf(func(p nn.Pattern) float64 { return s.own(p, 1) })
	if both := x.union(y); both.length() < 1.3*min(x.length(), y.length()) { // so that a circle is round
		x, y = both, both
	}
	s.x, s.y = x.scale(margin), y.scale(margin)
}

func inputOf(p nn.Pattern) []float64  { return p.Input }
func targetOf(p nn.Pattern) []float64 { return p.Target }

func means(patterns []nn.Pattern, part func(nn.Pattern) []float64) []float64 {
	sums := make([]float64, len(part(patterns[0])))
	for _, pattern := range patterns {
		for i, value := range part(pattern) {
			sums[i] += value
		}
	}
	for i := range sums {
		sums[i] /= float64(len(patterns))
	}
	return sums
}

// sample returns at most so many patterns, drawn at random but always the same, in their own order.
func sample(patterns []nn.Pattern, most int) []nn.Pattern {
	if len(patterns) <= most {
		return patterns
	}
	random := rand.New(rand.NewPCG(0, 0))
	chosen := make([]nn.Pattern, 0, most)
	for i, pattern := range patterns {
		if random.IntN(len(patterns)-i) < most-len(chosen) {
			chosen = append(chosen, pattern)
		}
	}
	return chosen
}

// mostTelling returns the two inputs whose squared correlations with the targets add up to most, in their own order.
// A category's 0 or 1 comes after any number, since it makes no cloud of points.
func mostTelling(patterns []nn.Pattern, columns []kind.Column) [2]int {
	const budget = 2e7
	outputs := len(patterns[0].Target)
	patterns = sample(patterns, max(budget/(len(columns)*outputs), 50))
	inputMeans, targetMeans := means(patterns, inputOf), means(patterns, targetOf)
	scores := make([]float64, len(columns))
	for input, column := range columns {
		for target := range outputs {
			var xx, xy, yy float64
			for _, p := range patterns {
				x, y := p.Input[input]-inputMeans[input], p.Target[target]-targetMeans[target]
				xx += x * x
				xy += x * y
				yy += y * y
			}
			if xx*yy > 0 {
				scores[input] += xy * xy / (xx * yy)
			}
		}
		if column.OneHot {
			scores[input] -= float64(outputs)
		}
	}
	order := make([]int, len(columns))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return [2]int{min(order[0], order[1]), max(order[0], order[1])}
}
