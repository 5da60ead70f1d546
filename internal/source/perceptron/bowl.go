package perceptron

import (
	"cmp"
	"math"
	"strconv"
	"sync"

	"gonum.org/v1/gonum/stat"

	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/model"
	"errorscape/nn"
)

// bowl is the shape of a model's loss over its only two parameters, a slope and an intercept.
type bowl struct {
	// task has the model's own loss, over as few patterns as will give it.
	task nn.Task
	// frame has the ranges of the slope and the intercept, with the minimum at their middle.
	frame [2][2]float64
	// gentlest and steepest are the eigenvalues of the Hessian, or bounds on them if the loss is not quadratic.
	gentlest, steepest float64
	// steepestAlone is the greatest curvature that a batch can have.
	steepestAlone float64
}

// bowlOnce puts the work off until a [Line] needs it.
func bowlOnce(m *model.Model) func() *bowl {
	return sync.OnceValue(func() *bowl { return newBowl(m.Task) })
}

func newBowl(task nn.Task) *bowl {
	var xs, ys []float64
	farthest := 0.0
	for _, pattern := range task.Patterns {
		xs = append(xs, pattern.Input[0])
		ys = append(ys, pattern.Target[0])
		farthest = max(farthest, math.Abs(pattern.Input[0]))
	}
	mean, deviation := stat.PopMeanStdDev(xs, nil)
	unit := cmp.Or(deviation, 1)

	// The minimum is found over (x − mean) ÷ unit, where the bowl is round.
	b := &bowl{task: task}
	var rise, level, reach float64
	if task.Network.Layers[0].Activation.IsLinear() {
		var spread float64
		level, spread = stat.PopMeanStdDev(ys, nil)
		for i, x := range xs {
			rise += (x - mean) / unit * (ys[i] - level) / float64(len(xs))
		}
		reach = 1.5 * cmp.Or(spread, 1)
		residual := math.Sqrt(max(spread*spread-rise*rise, 0))
		b.task = summary(task, [2]float64{mean, level}, [2]float64{deviation, rise}, residual)
	} else {
		rise, level = descendRound(task, mean, unit)
		reach = max(4, 1.2*math.Hypot(rise, level))
	}
	slope, intercept := rise/unit, level-rise*mean/unit
	across, up := reach/unit, reach*math.Hypot(1, mean/unit)
	b.frame = [2][2]float64{{slope - across, slope + across}, {intercept - up, intercept + up}}

	// The Hessian is this factor times the mean of [x², x; x, 1].
	factor := outputCurvature(task) * task.Scale() * float64(len(xs))
	trace, determinant := mean*mean+deviation*deviation+1, deviation*deviation
	larger := trace/2 + math.Sqrt(max(trace*trace/4-determinant, 0))
	b.steepest, b.gentlest = factor*larger, factor*determinant/larger
	b.steepestAlone = factor * (farthest*farthest + 1)
	return b
}

// summary returns a task of four patterns whose squared error is that of all the rows, for every line. That error
// depends only on the rows' mean and covariance, which the four have too.
func summary(task nn.Task, mean, along [2]float64, residual float64) nn.Task {
	const patterns = 4
	scale := task.Scale() * float64(len(task.Patterns)) / patterns
	task.Loss.Scale = func(_, _ int) float64 { return scale }
	task.Patterns = nil
	for _, signs := range [patterns][2]float64{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
		x := mean[0] + signs[0]*along[0]
		y := mean[1] + signs[0]*along[1] + signs[1]*residual
		task.Patterns = append(task.Patterns, nn.Pattern{Input: []float64{x}, Target: []float64{y}})
	}
	return task
}

// descendRound returns where descent ends on a sample of the rows, with x standardised. If the classes can be parted
// there is no minimum, and that is some way down the valley.
func descendRound(task nn.Task, mean, unit float64) (rise, level float64) {
	const mostRows, steps = 1000, 150
	all := task.Patterns
	count := min(len(all), mostRows)
	task.Patterns = make([]nn.Pattern, count)
	for i := range task.Patterns {
		pattern := all[i*len(all)/count]
		task.Patterns[i] = nn.Pattern{Input: []float64{(pattern.Input[0] - mean) / unit}, Target: pattern.Target}
	}
	nn.Adam.Descent(0.2).Run(task, []float64{0, 0.5}, steps, func(params []float64, _ float64) {
		rise, level = params[0], params[1]
	})
	return rise, level
}

// outputCurvature bounds the second derivative of one row's loss by the unit's sum.
func outputCurvature(task nn.Task) float64 {
	switch last := task.Network.Layers[0].Activation; {
	case last.IsSigmoid():
		return 0.25
	case last.IsLinear():
		return 2
	}
	return 4
}

// stableRate returns a rate below 2 ÷ curvature, past which plain descent flies apart. In a long bowl it is close to
// that limit, since the floor is slow enough as it is. In a round one it is low enough for the steps to be seen.
func (b *bowl) stableRate(batched bool, penalty scene.Penalty) float64 {
	added, limit := 2*penalty.L2, 1.8
	if penalty.L1 != 0 { // whose crease would keep up for ever a swing from wall to wall
		limit = 0.9
	}
	rate := min(limit/(b.steepest+added), 0.25/b.gentlest)
	if batched {
		rate = min(rate, 0.5/(b.steepestAlone+added))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(rate, 'e', 1, 64), 64) // which it has just written
	return rounded
}

// start returns a place on the side of the bowl. Each seed turns it further round by the golden angle.
func (b *bowl) start(seed uint64) []float64 {
	const firstAngle, goldenAngle, share = 0.6 * math.Pi, 2.399963229728653, 0.9
	sin, cos := math.Sincos(firstAngle + goldenAngle*float64(seed))
	start := make([]float64, 2)
	for axis, offset := range [2]float64{cos, sin} {
		low, high := b.frame[axis][0], b.frame[axis][1]
		grain := math.Pow(10, math.Floor(math.Log10(high-low))-1)
		start[axis] = math.Round(((low+high)/2+share*offset*(high-low)/2)/grain) / (1 / grain)
	}
	return start
}
