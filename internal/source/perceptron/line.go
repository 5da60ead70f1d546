package perceptron

import (
	"cmp"
	"fmt"
	"slices"

	"errorscape/internal/parallel"
	"errorscape/internal/plural"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/network"
	"errorscape/internal/source/probe"
	"errorscape/nn"
)

// Line is a scene whose model has only a slope and an intercept, which are its axes. Its surface is the whole
// landscape, so paths descend on that as they do on a formula.
type Line struct{ *Definition }

// isLine reports whether the model is one that can be a [Line].
func (d *Definition) isLine() bool {
	m := d.Files.Model
	return m.Network.Size() == 2 && m.Checkpoints == nil && d.Model.ShowsTrainingLoss()
}

// WithSuitedPlane implements [kind.Remakeable].
func (d *Definition) WithSuitedPlane(isNew bool) scene.Scene {
	s := d.Scene
	hasOwnPlane := s.Model.Directions != "" || s.Surface.X.Parameter != ""
	switch {
	case s.Model.Directions == scene.DirectionsParameters && !d.isLine():
		s = withOtherDescent(s, "")
	case isNew && !hasOwnPlane && d.isLine():
		s = withOtherDescent(s, scene.DirectionsParameters)
	}
	return s
}

// withOtherDescent changes to or from a [Line], on which neither the starts nor the rates mean what they did.
func withOtherDescent(s scene.Scene, directions string) scene.Scene {
	s = onNewPlane(s, directions)
	s.Paths = s.Paths.With(scene.EveryPath, func(p *scene.Path) { p.Rate = nil })
	s.Training.Rate, s.Training.Rates = nil, nil
	s.Surface.Grid = nil
	if directions == scene.DirectionsParameters {
		s.Surface.Z = scene.HeightAxis{Scale: scene.ScaleLinear}
		s.Model.Height = ""
		return s
	}
	s.Surface.Z = scene.HeightAxis{Scale: scene.ScaleLog}
	s.Training.Steps = max(s.Training.Steps, scene.Defaults().Training.Steps)
	s.Picture.Basins = false
	return s
}

// Traits implements [kind.Definition].
func (Line) Traits() kind.Traits {
	name := Kind{}.Traits().Name
	return kind.Traits{Name: name, HasPatterns: true, ReadsFiles: true, Seeded: true, Optimizer: nn.GD}
}

// Defaults implements [kind.Definition].
func (Line) Defaults() kind.Defaults {
	return kind.Defaults{Title: "Loss over slope and intercept", Grid: []int{scene.DefaultGrid, scene.DefaultGrid}}
}

// DefaultRate implements [kind.Definition].
func (l Line) DefaultRate(o nn.Optimizer) float64 {
	if l.Files == nil {
		return l.Definition.DefaultRate(o)
	}
	bowl := l.Files.bowl()
	framed := *l.Definition
	framed.Surface.X = l.Surface.X.WithDefaultRange(bowl.frame[0][0], bowl.frame[0][1])
	framed.Surface.Y = l.Surface.Y.WithDefaultRange(bowl.frame[1][0], bowl.frame[1][1])
	return probe.PlotRate(Line{&framed}, o, func() float64 { return bowl.stableRate(l.hasBatches(), l.Penalty) })
}

// hasBatches reports whether any path learns from fewer than all the rows in a step.
func (l Line) hasBatches() bool {
	batched := func(p scene.Path) bool { return p.Batch != nil && *p.Batch > 0 }
	return batched(scene.Path{Tuning: l.Training.Tuning}) || slices.ContainsFunc(l.Paths, batched)
}

// DefaultBatch is all the rows.
func (Line) DefaultBatch() int { return 0 }

// StartOf returns a path's own start, or else the place on the side of the bowl that the seed chooses.
func (l Line) StartOf(path scene.Path) []float64 {
	if path.Start != nil || l.Files == nil {
		return slices.Clone(path.Start)
	}
	return l.Files.bowl().start(l.Seed())
}

// PlaceOf implements [kind.Definition].
func (l Line) PlaceOf(path scene.Path) []float64 { return l.StartOf(path) }

// Metrics has only the loss, since the paths descend the height.
func (l Line) Metrics() []kind.Metric { return l.Definition.Metrics()[:1] }

// SeedShapesSurface is true while the seed chooses a start, which the ranges then hold.
func (l Line) SeedShapesSurface() bool { return l.Paths.AnyFromOwnWeights() }

// TrainingShapesSurface is true while a range is left to hold the paths.
func (l Line) TrainingShapesSurface() bool {
	return l.Surface.X.Range == nil || l.Surface.Y.Range == nil
}

// Assumptions says how the data was read.
func (l Line) Assumptions() []string {
	const plane = "The network has two parameters, so its slope and its intercept are the axes."
	return append(l.dataAssumptions(), plane)
}

// Source implements [kind.Definition].
func (l Line) Source(job parallel.Job, _ source.Source) (source.Source, error) {
	src := &lineSource{files: l.Files, Source: l.sourceOver(l.Files.bowl().task)}
	if l.hasBatches() {
		src.whole = l.sourceOver(l.Task()).Objective().Function
	}
	return src, job.Err()
}

func (l Line) sourceOver(task nn.Task) *network.Source {
	return network.NewSource(task, l.penalty(), l.StartOf(scene.Path{}), 0, 1, 0)
}

// lineSource is the surface of a [Line]. Its heights may come from a few patterns that stand for all the rows.
type lineSource struct {
	*network.Source
	files *Files
	// whole has the rows themselves if batches are drawn from them, and is otherwise nil.
	whole nn.Objective
}

// Objective implements [source.Differentiable].
func (s *lineSource) Objective() source.Objective {
	objective := s.Source.Objective()
	objective.Whole = s.whole
	return objective
}

// Through returns the same surface, since no parameter is off its plane.
func (s *lineSource) Through([]float64) source.Source { return s }

// Frame implements [source.Framed]. A penalty draws the minimum towards a slope of 0, which is then in the frame.
func (s *lineSource) Frame() [2][2]float64 {
	frame := s.files.bowl().frame
	if s.Penalty() != nil {
		margin := 0.15 * (frame[0][1] - frame[0][0])
		frame[0] = [2]float64{min(frame[0][0], -margin), max(frame[0][1], margin)}
	}
	return frame
}

// Labels implements [source.Describer].
func (s *lineSource) Labels() source.Labels {
	labels := source.Labels{Subject: "model", Axes: [3]string{"Slope", "Intercept"}}
	if s.files.Model.Standardised {
		labels.Axes = [3]string{"Standardised slope", "Standardised intercept"}
	}
	return labels
}

// Notes gives the line's equation, and the units that it is in.
func (s *lineSource) Notes(shown scene.Scene) []string {
	m := s.files.Model
	input, target := m.Data.Inputs[0], m.Data.Targets[0]
	input.Name, target.Name = cmp.Or(input.Name, "x"), cmp.Or(target.Name, "y")
	line := fmt.Sprintf("slope × %s + intercept", input.Name)
	if last := m.Network.Layers[0].Activation; !last.IsLinear() {
		line = fmt.Sprintf("%s(%s)", last.Name, line)
	}
	units := "in the data’s own units"
	switch {
	case m.Standardised && target.Deviation != 0:
		units = fmt.Sprintf("with %s and %s in standard deviations from their means", input.Name, target.Name)
	case m.Standardised:
		units = fmt.Sprintf("with %s in standard deviations from its mean", input.Name)
	}
	rows := plural.Count(len(m.Patterns), "point")
	if !scene.IsBuiltInData(shown.Model.Data) {
		rows = plural.Count(len(m.Patterns), "row") + " of " + shown.Model.DataName()
	}
	notes := []string{fmt.Sprintf("%s ≈ %s on %s, %s.", target.Name, line, rows, units)}
	return append(notes, incompleteNote(m)...)
}
