package function

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/pen"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// example is a random network on random data. Its inputs were standardised from 2000 ± 3, and a regression's
// target from 50 ± 10.
type example struct {
	task   nn.Task
	data   kind.Data
	params []float64
}

func newExample(random *rand.Rand, hidden nn.Activation, loss nn.Loss, rows int, sizes ...int) example {
	e := example{task: nn.Task{Network: nn.Network{Inputs: sizes[0]}, Loss: loss}}
	for _, units := range sizes[1:] {
		e.task.Network.Layers = append(e.task.Network.Layers, nn.Layer{Units: units, Activation: hidden})
	}
	last := &e.task.Network.Layers[len(sizes)-2]
	last.Activation = nn.Linear()
	if loss.SkipsSigmoid {
		last.Activation = nn.Sigmoid()
	}
	e.data.Inputs = slices.Repeat([]kind.Column{{Mean: 2000, Deviation: 3}}, sizes[0])
	e.data.Targets = slices.Repeat([]kind.Column{{Mean: 50, Deviation: 10}}, last.Units)
	if loss.Softmax || loss.SkipsSigmoid {
		e.data.Targets = make([]kind.Column, last.Units)
		for class := range max(last.Units, 2) {
			e.data.Classes = append(e.data.Classes, fmt.Sprint("Class ", class))
		}
	}
	for range rows {
		p := nn.Pattern{Input: normal(random, sizes[0]), Target: normal(random, last.Units)}
		if e.data.Classes != nil {
			clear(p.Target)
			p.Target[random.IntN(last.Units)] = float64(max(random.IntN(2), min(last.Units-1, 1)))
		}
		e.task.Patterns = append(e.task.Patterns, p)
	}
	e.params = normal(random, e.task.Network.Size())
	return e
}

func normal(random *rand.Rand, count int) (values []float64) {
	for range count {
		values = append(values, random.NormFloat64())
	}
	return values
}

// at runs nn at a point of a chart, with the other inputs at their means.
func (e example) at(chart Chart, x, y float64) []nn.LayerPass {
	input := make([]float64, e.task.Network.Inputs)
	for _, p := range e.task.Patterns {
		for i, value := range p.Input {
			input[i] += value / float64(len(e.task.Patterns))
		}
	}
	input[chart.Inputs[0]] = (x - 2000) / 3
	if chart.Inputs[1] != NoInput {
		input[chart.Inputs[1]] = (y - 2000) / 3
	}
	return nn.NewEvaluator(e.task).Forward(e.params, nn.Pattern{Input: input, Target: e.task.Patterns[0].Target})
}

// logits returns those of the classes at a point of a chart.
func (e example) logits(chart Chart, x, y float64) []float64 {
	z := e.at(chart, x, y)[len(e.task.Network.Layers)-1].Z
	if len(z) == 1 {
		return []float64{0, z[0]}
	}
	return z
}

// drawn is a panel, and what it has painted.
type drawn struct {
	*Panel
	list    draw.List
	images  []draw.Image
	strokes []draw.Stroke
}

func (e example) draw(size image.Point) drawn {
	p := pen.Pen{Canvas: draw.NewCanvas(draw.BuiltinFonts()), Theme: theme.New(false), Unit: 1}
	area := draw.XYWH(0, 0, float32(size.X), float32(size.Y))
	d := drawn{Panel: Arrange(p, NewSubject(e.task, e.data, nil), area, 1, nil)}
	d.Draw(State{Params: e.params})
	d.list = p.List()
	for _, op := range d.list {
		clip, _ := op.(draw.Clip)
		for _, op := range clip.List {
			switch op := op.(type) {
			case draw.Image:
				d.images = append(d.images, op)
			case draw.Stroke:
				d.strokes = append(d.strokes, op)
			}
		}
	}
	return d
}

func (d drawn) says(phrase string) bool {
	var texts []string
	for _, text := range d.list.Texts() {
		texts = append(texts, text.Text)
	}
	return strings.Contains(strings.Join(texts, " "), phrase)
}

// pick returns a random pixel of an image that stands for the chart in some room: its colour, and its x and y.
func (d drawn) pick(random *rand.Rand, op draw.Image, room draw.Rect) (paint color.NRGBA, x, y float64) {
	size := op.Pixels.Rect.Size()
	column, row := random.IntN(size.X), random.IntN(size.Y)
	chart := d.Chart
	chart.Area = room
	x, y = chart.Value(op.Rect.Min.Add(mgl32.Vec2{
		op.Rect.W() * (float32(column) + 0.5) / float32(size.X),
		op.Rect.H() * (float32(row) + 0.5) / float32(size.Y),
	}))
	return color.NRGBA(op.Pixels.RGBAAt(column, row)), x, y
}

func expectColour(t *testing.T, what string, got, want color.NRGBA) {
	t.Helper()
	apart := func(a, b uint8) int { return max(int(a)-int(b), int(b)-int(a)) }
	if max(apart(got.R, want.R), apart(got.G, want.G), apart(got.B, want.B), apart(got.A, want.A)) > 2 {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

func beside() image.Point { return image.Pt(470, 720) }

// leaders returns the class with the highest logit, and its lead.
func leaders(logits []float64) (class int, lead float64) {
	sorted := slices.Sorted(slices.Values(logits))
	return slices.Index(logits, sorted[len(sorted)-1]), sorted[len(sorted)-1] - sorted[len(sorted)-2]
}

func classifiers(random *rand.Rand) (all []example) {
	for _, a := range nn.Activations() {
		all = append(all,
			newExample(random, a, nn.BinaryCrossEntropy(), 30, 2, 5, 1),
			newExample(random, a, nn.CrossEntropy(), 30, 5, 6, 3, 4))
	}
	return all
}

func TestTheMapHasTheClassThatNNGives(t *testing.T) {
	t.Parallel()
	random, colours := rand.New(rand.NewPCG(1, 1)), theme.New(false)
	for i, e := range classifiers(random) {
		d := e.draw(beside())
		for range 200 {
			got, x, y := d.pick(random, d.images[0], d.Chart.Area)
			class, lead := leaders(e.logits(d.Chart, x, y))
			sureness := 2/(1+math.Exp(-lead)) - 1
			want := theme.Mix(colours.Background, colours.Class(class), 0.05+0.27*float32(sureness))
			if lead > 1e-3 {
				expectColour(t, fmt.Sprintf("example %d at %v, %v", i, x, y), got, want)
			}
		}
	}
}

func TestTheBoundaryPartsTheClassesThatNNGives(t *testing.T) {
	t.Parallel()
	random, crossings := rand.New(rand.NewPCG(2, 2)), 0
	for i, e := range classifiers(random) {
		d := e.draw(beside())
		classAt := func(pixel mgl32.Vec2) int {
			x, y := d.Chart.Value(pixel)
			class, _ := leaders(e.logits(d.Chart, x, y))
			return class
		}
		// Each corner of a line has two classes within a sample's spacing.
		for _, stroke := range d.strokes {
			for _, at := range stroke.Shape.(draw.Polyline) {
				own, differs := classAt(at), false
				for n := range 81 {
					differs = differs || classAt(at.Add(mgl32.Vec2{float32(n%9 - 4), float32(n/9 - 4)}.Mul(0.7))) != own
				}
				if !differs {
					t.Fatalf("example %d has a line at %v, inside class %d", i, at, own)
				}
			}
		}
		// And a line passes wherever the class changes.
		for range 3000 {
			area := d.Chart.Area.Inset(4, 4)
			at := area.Min.Add(mgl32.Vec2{area.W() * random.Float32(), area.H() * random.Float32()})
			if classAt(at) != classAt(at.Add(mgl32.Vec2{0.5, 0.5})) {
				crossings++
				if distance := distanceTo(d.strokes, at); distance > 3 {
					t.Fatalf("example %d changes class at %v, %v pixels from a line", i, at, distance)
				}
			}
		}
	}
	if crossings < 50 {
		t.Errorf("only %d points lay on a boundary", crossings)
	}
}

func distanceTo(strokes []draw.Stroke, at mgl32.Vec2) float32 {
	nearest := float32(math.Inf(1))
	for _, stroke := range strokes {
		line := stroke.Shape.(draw.Polyline)
		for i := range len(line) - 1 {
			along := line[i+1].Sub(line[i])
			share := mgl32.Clamp(at.Sub(line[i]).Dot(along)/max(along.LenSqr(), 1e-9), 0, 1)
			nearest = min(nearest, line[i].Add(along.Mul(share)).Sub(at).Len())
		}
	}
	return nearest
}

func TestARegressionAndItsHiddenUnitsHaveTheValuesThatNNGives(t *testing.T) {
	t.Parallel()
	random, colours := rand.New(rand.NewPCG(3, 3)), theme.New(false)
	e := newExample(random, nn.Tanh(), nn.MSE(), 30, 3, 4, 3, 1)
	d := e.draw(beside())
	if len(d.images) != 1+4+3 {
		t.Fatalf("there are %d maps", len(d.images))
	}
	for range 200 {
		got, x, y := d.pick(random, d.images[0], d.Chart.Area)
		level := d.subject.output.Fraction(50 + 10*e.at(d.Chart, x, y)[2].A[0])
		expectColour(t, "the output", got, colours.Output(float32(level)))

		layer := random.IntN(2)
		unit := random.IntN(4 - layer)
		got, x, y = d.pick(random, d.images[1+4*layer+unit], d.units.groups[layer].tiles[unit])
		level = (e.at(d.Chart, x, y)[layer].A[unit] + 1) / 2
		expectColour(t, "a hidden unit", got, colours.Activation(float32(level)))
	}
}

func TestTheCurveAndItsSticksEndWhereNNSays(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(4, 4))
	for _, a := range nn.Activations() {
		e := newExample(random, a, nn.MSE(), 15, 1, 4, 1)
		d := e.draw(beside())
		onCurve := func(at mgl32.Vec2) {
			x, _ := d.Chart.Value(at)
			if want := d.Chart.Pixel(x, 50+10*e.at(d.Chart, x, 0)[1].A[0]); want.Sub(at).Len() > 0.05 {
				t.Fatalf("%s: the output is drawn at %v, want %v", a.Name, at, want)
			}
		}
		for i, pattern := range e.task.Patterns {
			stick := d.strokes[i].Shape.(draw.Polyline)
			want := d.Chart.Pixel(2000+3*pattern.Input[0], 50+10*pattern.Target[0])
			if want.Sub(stick[0]).Len() > 0.01 {
				t.Fatalf("%s: a stick starts at %v, want %v", a.Name, stick[0], want)
			}
			onCurve(stick[1])
		}
		for _, at := range d.strokes[len(e.task.Patterns)].Shape.(draw.Polyline) {
			onCurve(at)
		}
	}
}

func TestEachClassOnOneInputHasItsProbabilityAsACurve(t *testing.T) {
	t.Parallel()
	e := newExample(rand.New(rand.NewPCG(5, 5)), nn.Tanh(), nn.CrossEntropy(), 10, 1, 4, 3)
	d := e.draw(beside())
	for class, stroke := range d.strokes[10:13] {
		for _, at := range stroke.Shape.(draw.Polyline) {
			x, got := d.Chart.Value(at)
			z := e.logits(d.Chart, x, 0)
			want := math.Exp(z[class]) / (math.Exp(z[0]) + math.Exp(z[1]) + math.Exp(z[2]))
			if math.Abs(got-want) > 1e-4 {
				t.Fatalf("class %d at %v has %v, want %v", class, x, got, want)
			}
		}
	}
}

func TestTheScoresAreThoseOfNN(t *testing.T) {
	t.Parallel()
	e := newExample(rand.New(rand.NewPCG(6, 6)), nn.ReLU(), nn.CrossEntropy(), 1000, 2, 8, 3)
	e.task.Patterns, e.data.Test = e.task.Patterns[:900], e.task.Patterns[900:]
	d := e.draw(beside())
	for name, patterns := range map[string][]nn.Pattern{"Training": e.task.Patterns, "Test": e.data.Test} {
		task := e.task
		task.Patterns = patterns
		evaluator, right := nn.NewEvaluator(task), 0.0
		for _, p := range patterns {
			class, _ := leaders(evaluator.Forward(e.params, p)[1].Z)
			right += p.Target[class]
		}
		want := fmt.Sprintf("%.1f%% %#.4g %s", 100*right/float64(len(patterns)), evaluator.Loss(e.params), name)
		if !d.says(want) {
			t.Errorf("the panel does not say %q", want)
		}
	}
}

func TestThePanelSaysWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	e := newExample(rand.New(rand.NewPCG(7, 7)), nn.Tanh(), nn.SSE(), 5000, 6, 300, 300, 2)
	d := e.draw(beside())
	for _, phrase := range []string{
		"the other 4 inputs at their means", "projected", "first of 2 outputs", "400 of the 5000 points",
		"of 300 units", "Scores with ≈", "standardised target",
	} {
		if !d.says(phrase) {
			t.Errorf("the panel does not say %q", phrase)
		}
	}
	if got, want := d.subject.last.training.loss, nn.NewEvaluator(e.task).Loss(e.params); math.Abs(got/want-1) > 0.1 {
		t.Errorf("the sum over all rows is estimated as %v, and is %v", got, want)
	}
}

func TestTheUsualInputsAreThoseThatDecideTheTarget(t *testing.T) {
	t.Parallel()
	e := newExample(rand.New(rand.NewPCG(8, 8)), nn.Tanh(), nn.MSE(), 500, 6, 1)
	for _, p := range e.task.Patterns {
		p.Target[0] = p.Input[1] - 2*p.Input[4]
	}
	if got := e.draw(beside()).Chart.Inputs; got != [2]int{1, 4} {
		t.Errorf("the inputs are %v", got)
	}
}

func TestNoWordsCollideOrLeaveThePanel(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(9, 9))
	for range 30 {
		sizes := []int{1 + random.IntN(5)}
		for range []int{0, 1, 2, 3, 12}[random.IntN(5)] {
			sizes = append(sizes, []int{1, 3, 16, 70}[random.IntN(4)])
		}
		sizes = append(sizes, []int{1, 2, 3, 10, 20}[random.IntN(5)])
		loss := []nn.Loss{nn.MSE(), nn.CrossEntropy()}[random.IntN(min(sizes[len(sizes)-1], 2))]
		hidden := nn.Activations()[random.IntN(len(nn.Activations()))]
		e := newExample(random, hidden, loss, 1+random.IntN(40), sizes...)
		e.data.Test = e.task.Patterns[:random.IntN(2)]
		for i := range e.params {
			e.params[i] *= []float64{1, 1, 1e30}[len(sizes)%3] // as after a run has diverged
		}
		for _, size := range []image.Point{{470, 640}, {470, 720}, {1280, 720}, {720, 665}, {720, 1280}} {
			d := e.draw(size)
			texts := d.list.Texts()
			for i, text := range texts {
				if !d.bounds.Encloses(text.Bounds) || d.Chart.Area.Overlaps(text.Bounds) {
					t.Fatalf("%v at %v: %q is at %v", sizes, size, text.Text, text.Bounds)
				}
				for _, other := range texts[:i] {
					if text.Bounds.Inset(0.5, 0.5).Overlaps(other.Bounds) {
						t.Fatalf("%v at %v: %q overlaps %q", sizes, size, text.Text, other.Text)
					}
				}
			}
		}
	}
}
