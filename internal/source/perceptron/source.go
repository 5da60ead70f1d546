package perceptron

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/slice"
	"errorscape/nn"
)

// Source is one of a model's metrics over a plane through its weights. One height costs a pass over all the data,
// so it is no [source.Evaluator].
type Source struct {
	model *model.Model
	// dataPrint covers the network and its data, and testPrint its test set. They read every row, so each is found
	// only once for a model.
	dataPrint, testPrint func() source.Fingerprint
	projection           *projection
	metric               metric
	// penalty is in what the runs descend, and in the height if that is the same.
	penalty nn.Penalty
	surface surface
	// runs and tracks have an entry for each of the scene's paths.
	runs   []*run
	tracks []*source.Track
}

// surface is what computes the heights. It serves again while the plane and the metric stay the same.
type surface struct {
	*slice.Slice
	// penalty is the one in the heights.
	penalty nn.Penalty
	// checked is the ranges within which its precision was chosen, and is zero before that.
	checked [2][2]float64
	// planePrint covers all but the precision.
	planePrint func() source.Fingerprint
}

// Source trains the scene's paths, chooses the plane, and projects them onto it.
func (d *Definition) Source(job parallel.Job, earlier source.Source) (src source.Source, err error) {
	// The caller may be locked to its thread, and each of a step's waits for the cores would then switch threads.
	parallel.Go(func() { src, err = d.newSource(job, earlier) }).Wait()
	return src, err
}

func (d *Definition) newSource(job parallel.Job, earlier source.Source) (source.Source, error) {
	meter := job.Metered(0)
	old, ok := earlier.(*Source)
	if !ok || old.model != d.Files.Model {
		m := d.Files.Model
		old = &Source{dataPrint: hashOnce(m.Task, m.Patterns), testPrint: hashOnce(m.Task, m.Data.Test)}
	}
	src := &Source{model: d.Files.Model, dataPrint: old.dataPrint, testPrint: old.testPrint, metric: metricOf(d.Model)}
	src.penalty = d.penalty()

	known := old.runs
	if old.projection != nil {
		known = slices.Concat(old.projection.anchors, known)
	}
	anchors := runsOf(meter, d, anchoringPaths(d), plane.Plane{}, known)
	var err error
	src.projection, err = newProjection(meter, d, anchors, old.projection)
	if err := cmp.Or(meter.Err(), err); err != nil {
		return nil, err
	}

	if src.projection == old.projection && src.metric == old.metric && samePenalty(src.penalty, old.penalty) {
		src.surface = old.surface
	} else {
		src.surface = src.newSurface()
		old = &Source{} // whose tracks lie on another surface
	}
	src.runs = runsOf(meter, d, d.Paths, src.projection.Plane, slices.Concat(known, anchors))
	err = src.projectRuns(meter, old)
	if err := cmp.Or(meter.Err(), err); err != nil {
		return nil, err
	}
	return src, nil
}

func hashOnce(task nn.Task, patterns []nn.Pattern) func() source.Fingerprint {
	task.Patterns = patterns
	return sync.OnceValue(func() source.Fingerprint {
		h := source.NewHasher("task")
		h.Task(task)
		return h.Sum()
	})
}

func (s *Source) newSurface() surface {
	p, rows := s.projection.Plane, s.metric.rowsOf(s.model)
	dataPrint := s.dataPrint
	if s.metric.onTest {
		dataPrint = s.testPrint
	}
	var penalty nn.Penalty
	if s.metric.isTrained() {
		penalty = s.penalty
	}
	planePrint := sync.OnceValue(func() source.Fingerprint {
		h := source.NewHasher("plane")
		h.Fingerprint(dataPrint())
		h.Text(rows.Loss.Name)
		h.Floats(p.Origin...)
		h.Floats(p.X...)
		h.Floats(p.Y...)
		h.Penalty(penalty)
		return h.Sum()
	})
	heights := slice.New(rows, p)
	heights.Penalty = p.Penalty(penalty)
	return surface{Slice: heights, penalty: penalty, planePrint: planePrint}
}

// heightOf measures any parameters, on the plane or off it.
func (s surface) heightOf(params []float64, onCores int) float64 {
	return s.LossAt(params, onCores) + s.penalty.Of(params)
}

// Penalty implements [source.Penalised].
func (s *Source) Penalty() source.HeightFunc { return s.surface.Penalty }

// heightOf returns the height of some weights whose scores are known.
func (s *Source) heightOf(known scores, params []float64) float64 {
	return known[s.metric.Key] + s.surface.penalty.Of(params)
}

// centrePenalty is the penalty of the model's own weights.
func (s *Source) centrePenalty() float64 {
	p := s.projection
	return s.penalty.Of(p.At(p.centre.X, p.centre.Y))
}

// Sample implements [source.Source].
func (s *Source) Sample(job parallel.Job, points source.Points) ([]source.Metric, error) {
	heights := s.surface.Sample(job, points.Pairs())
	if err := job.Err(); err != nil {
		return nil, err
	}
	return []source.Metric{{Name: strings.ToLower(s.metric.Label), Values: heights}}, nil
}

// Cost implements [source.Source].
func (s *Source) Cost() float64 { return s.surface.Cost() }

// Fingerprint implements [source.Source].
func (s *Source) Fingerprint() source.Fingerprint {
	h := source.NewHasher("perceptron")
	h.Fingerprint(s.surface.planePrint())
	h.Bool(s.surface.Float64)
	return h.Sum()
}

// Properties implements [source.Characterised].
func (s *Source) Properties() source.Properties { return source.Properties{Rate: s.metric.isRate} }

// Over implements [source.Projection]. It turns to float64 if float32 fails at the centre or at two corners.
func (s *Source) Over(x, y [2]float64) source.Source {
	ranges := [2][2]float64{x, y}
	if s.surface.checked == ranges {
		return s
	}
	centre := s.projection.centre
	checked := *s
	checked.surface.Slice = s.surface.Checked(
		[2]float64{centre.X, centre.Y},
		[2]float64{x[0], y[0]},
		[2]float64{x[1], y[1]},
	)
	checked.surface.checked = ranges
	return &checked
}
