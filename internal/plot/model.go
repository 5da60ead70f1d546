package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/slice"
)

// The nanoseconds of one core that a model's heights may take: its first sketch, and a grid whose size the scene leaves open.
const (
	sketchBudget = 8e7
	gridBudget   = 6e9
	// fineBudget is for more than 129 samples a side, which only a close look tells from those.
	fineBudget = 6e8
)

// cutModel trains a model's paths, chooses its plane, and projects them onto that.
func (l *Landscape) cutModel(meter *parallel.Meter, earlier *Landscape) (err error) {
	s := l.Scene
	if earlier == nil || earlier.Scene.Files.Model != s.Files.Model || earlier.err != nil {
		earlier = &Landscape{Cut: &Cut{key: cutKey{x: -1}}}
	}
	known := slices.Clone(earlier.Cut.anchors)
	for _, path := range earlier.Paths {
		known = append(known, path.run)
	}
	anchors := runsOf(meter, s, anchoring(s), plane.Plane{}, known)
	if l.Cut, err = newCut(meter, s, anchors, earlier.Cut); cmp.Or(meter.Err(), err) != nil {
		return cmp.Or(meter.Err(), err)
	}
	measure := s.Files.Model.Rows
	if s.Model.Height == scene.HeightError {
		measure = measure.Measuring(measure.Loss.ErrorRate())
	}
	same := l.Cut == earlier.Cut && measure.Loss.Name == earlier.surface.slice.Loss.Name
	runs, errs := runsOf(meter, s, s.Paths, l.Cut.Plane, append(known, anchors...)), make([]error, len(s.Paths))
	l.Paths = make([]Path, len(runs))
	parallel.EachOn(meter.Cores, len(runs), func(i int) {
		if at := slices.IndexFunc(earlier.Paths, func(p Path) bool { return p.run == runs[i] }); same && at >= 0 {
			l.Paths[i] = earlier.Paths[at]
		} else {
			l.Paths[i], errs[i] = l.Cut.path(meter, runs[i], measure)
		}
	})
	if err := cmp.Or(meter.Err(), cmp.Or(errs...)); err != nil {
		return err
	}
	l.rangeModel()
	plot, was := &l.Scene.Surface, earlier.Scene.Surface
	if same = same && slices.Equal(plot.X.Range, was.X.Range) && slices.Equal(plot.Y.Range, was.Y.Range); same {
		l.surface = earlier.surface
	} else {
		centre, x, y := l.Cut.Centre, plot.X.Range, plot.Y.Range
		l.surface = Surface{slice: slice.New(measure, l.Cut.Plane).Checked([2]float64{centre.X, centre.Y}, [2]float64{x[0], y[0]}, [2]float64{x[1], y[1]})}
	}
	if plot.Grid == nil {
		side := sideWithin(l.surface.Affordable(fineBudget), sideWithin(l.surface.Affordable(gridBudget), 17, 129), 257)
		plot.Grid = []int{side, side}
	}
	if same && slices.Equal(plot.Grid, was.Grid) {
		l.survey = earlier.survey
	}
	return nil
}

// sideWithin is the largest of 9, 17, 33 and so on that is within a side, which keeps a sample in the middle.
func sideWithin(side, least, most int) int {
	for least < most && 2*least-1 <= side {
		least = 2*least - 1
	}
	return least
}

// rangeModel gives each axis that has no range one that holds the centre and the paths.
func (l *Landscape) rangeModel() {
	var lo, hi [2]float64
	for axis := range 2 {
		centre := l.Cut.Centre.Values()[axis]
		lo[axis], hi[axis] = l.travelled(axis, centre)
		for anchor, projected := range l.Cut.projections { // which may have no path
			for _, place := range projected.places {
				if !slices.ContainsFunc(l.Paths, func(p Path) bool { return p.run == anchor }) {
					lo[axis], hi[axis] = min(lo[axis], place[axis]), max(hi[axis], place[axis])
				}
			}
		}
	}
	for axis, own := range []*scene.Axis{&l.Scene.Surface.X, &l.Scene.Surface.Y} {
		centre := l.Cut.Centre.Values()[axis]
		switch width, other := hi[axis]-lo[axis], hi[1-axis]-lo[1-axis]; {
		case own.Range != nil:
		case l.Cut.Directions == scene.DirectionsPCA:
			spare := max(0.4*other-width, 0) / 2 // beside a run that is nearly straight
			own.Range = roundRange(lo[axis]-spare, hi[axis]+spare)
		case l.Cut.Directions == "":
			reach := max(3, math.Abs(centre))
			own.Range = roundRange(min(lo[axis], centre-reach), max(hi[axis], centre+reach))
		default:
			reach := max(-lo[axis], hi[axis])
			if own.Range = []float64{-1, 1}; reach > 1 {
				own.Range = roundRange(-reach, reach)
			}
		}
	}
}

// surveyModel makes the sketch.
func (l *Landscape) surveyModel() (Span, error) {
	grid := NewGrid(l.Scene.Surface).Within(sideWithin(l.surface.Affordable(sketchBudget), 9, 257))
	grid.Heights = l.surface.Sample(grid)
	l.survey.sketch = grid
	heights := slices.Clone(grid.Heights)
	if box, centre := l.plane(), l.Centre(); box.Covers(centre) {
		heights = append(heights, centre.Loss)
	}
	span := Span{Lo: slices.Min(heights), Hi: slices.Max(heights), Small: small(thinned(heights))}
	if span.Lo > 0 {
		span.Small = min(span.Small, max(span.Lo, span.Hi/1e8))
	}
	l.survey.steep = wantsLog(heights)
	return l.withSpikeCut(span, heights), l.surface.Check(grid)
}

// Outline is [Landscape.Surface], but for a model that has been surveyed it is the sketch, which costs nothing to ask.
func (l *Landscape) Outline(path int, step float64) Surface {
	if l.Cut == nil {
		return l.Surface(path, step)
	}
	return storedSurface(l.survey.sketch.stored(), l.HeightScale() == scene.ScaleLog)
}

// Centre is where a model's own weights are on its surface.
func (l *Landscape) Centre() Point {
	centre := l.Cut.Centre
	if l.Scene.Model.Height == scene.HeightError {
		centre.Loss = l.Cut.Wrong
	}
	return centre
}

// CentreName says whose weights are at the centre, as in "the last checkpoint of adam".
func (l *Landscape) CentreName() string {
	r := l.Cut.centred
	switch {
	case r == nil && l.Scene.Files.Model.Checkpoints == nil:
		return "the network after " + model.Count(l.Cut.key.fixed.Steps, "step")
	case r == nil:
		return "the model as given"
	case r.recorded != nil && r.asked == 0:
		return r.recorded.Name
	case r.recorded != nil && r.recorded.Name != "":
		return "the last checkpoint of " + r.recorded.Name
	case r.recorded != nil:
		return "the last checkpoint"
	}
	steps := model.Count(len(r.strides), "step")
	index := slices.IndexFunc(l.Paths, func(p Path) bool { return p.run == r })
	if index < 0 || l.Scene.Paths[index].Hidden {
		return "the network after " + steps
	}
	return fmt.Sprintf("path %d after %s", l.Scene.NumberOf(index), steps)
}

// Finest is the best grid so far of a model that has been surveyed, and whether that is the scene's. Landscapes of the same surface share it.
func (l *Landscape) Finest() (grid Grid, whole bool) {
	if kept := l.survey.finest.Load(); kept != nil {
		return *kept, slices.Equal([]int{len(kept.X), len(kept.Y)}, l.Scene.Surface.Grid)
	}
	return l.survey.sketch, false
}

// Keep makes a grid of a model the one that [Landscape.Finest] returns.
func (l *Landscape) Keep(grid Grid) { l.survey.finest.Store(&grid) }

// Report is what a user should hear of a model: how well it does, to hold against their own figure.
func (l *Landscape) Report() (lines []string) {
	if l.Cut == nil {
		return nil
	}
	m := l.Scene.Files.Model
	line := fmt.Sprintf("At the centre: loss %.6g", l.Cut.Centre.Loss)
	if rows := float64(len(m.Patterns)); m.Classes > 0 {
		line += fmt.Sprintf(", accuracy %.2f%% (%.0f of %.0f)", 100*(1-l.Cut.Wrong), rows*(1-l.Cut.Wrong), rows)
	}
	lines = append(lines, line+", for "+l.CentreName()+".")
	if l.surface.slice.Float64 {
		lines = append(lines, "Float32 is too coarse for this model, so its heights are computed in float64, which is far slower.")
	}
	return lines
}
