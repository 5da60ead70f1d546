package perceptron

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/slice"
)

// projection is the plane through a model's weights, and how it was chosen.
type projection struct {
	plane.Plane
	key projectionKey
	// directions is the value of model.directions, unless principal components gave way to random directions.
	directions string
	// centre is where the model's own weights are: its only ones, or the last of the run that ends lowest.
	centre source.Point
	// scores says how well those weights do.
	scores scores
	// explained is the share of the runs' variance along each principal component.
	explained [2]float64
	// straight says that the runs have no second component.
	straight bool
	// eigenvalues are those of the sharpest directions.
	eigenvalues [2]float64
	// solutions is the models that the plane passes through, and places has their x and y.
	solutions []solution
	places    [3][2]float64
	// frame is the part of the plane that matters. It is zero where the runs or the weights' own size say that.
	frame [2][2]float64
	// centred is the run whose end is the centre. It is nil for a model with one checkpoint, or a fixed plane.
	centred *run
	// anchors is the runs that chose the plane, and projected has their places if they chose its directions too.
	anchors   []*run
	projected map[*run]projectedRun
	// beginnings stands in for the anchors if all of them blow up. It has their steps before that.
	beginnings []*run
}

// projectionKey is all that a projection depends on, beside its model and its anchors.
type projectionKey struct {
	// directions is as [Definition.Directions] gives it. If it is empty, the axes are the parameters x and y.
	directions string
	file       *[2][]float64
	seed       uint64
	x, y       int
	fixed      scene.FixedPlane
	// penalty and frozen are zero but for the sharpest directions.
	penalty scene.Penalty
	frozen  string
}

func keyOf(d *Definition) projectionKey {
	key := projectionKey{directions: d.Directions(), file: d.Files.Directions, seed: d.Seed(), fixed: d.FixedPlane()}
	switch key.directions {
	case "":
		key.x, key.y = d.Parameters().Axes()
	case scene.DirectionsHessian:
		key.seed = 0
		key.penalty = d.Penalty
		key.frozen = strings.Join(d.Training.Frozen, " ")
	}
	return key
}

// projectedRun is a run's places on a plane.
type projectedRun struct {
	places [][2]float64
	// leaves says that some step is off the plane.
	leaves bool
}

// anchoringPaths lists the paths whose runs may choose the plane: the checkpoints, or else those that begin at the
// model's first weights.
func anchoringPaths(d *Definition) []scene.Path {
	m := d.Files.Model
	if m.Runs != nil {
		return slices.Repeat([]scene.Path{{Recorded: true}}, len(d.recordedRuns()))
	}
	paths := fromFirstWeights(d.Paths)
	switch {
	case len(m.Checkpoints) == 1 && d.Directions() != scene.DirectionsPCA, d.FixedPlane().Centre != "":
		return nil
	case len(m.Checkpoints) == 0 && len(paths) == 0:
		return []scene.Path{{}}
	}
	return paths
}

// fromFirstWeights leaves out the paths that start at a point of the plane.
func fromFirstWeights(paths []scene.Path) []scene.Path {
	return slices.DeleteFunc(slices.Clone(paths), func(p scene.Path) bool { return p.Start != nil })
}

// newProjection returns the earlier one, which may be nil, if that is the same.
func newProjection(meter *parallel.Meter, d *Definition, anchors []*run, earlier *projection) (*projection, error) {
	key := keyOf(d)
	if earlier != nil && earlier.key == key && slices.Equal(earlier.anchors, anchors) {
		return earlier, nil
	}
	sound := slices.DeleteFunc(slices.Clone(anchors), (*run).blewUp)
	m := d.Files.Model
	p := &projection{key: key, directions: key.directions, anchors: anchors}
	candidates := sound // for the centre
	if len(sound) == 0 {
		for _, r := range anchors {
			if math.IsNaN(r.losses[0]) {
				return nil, errors.New("the loss overflows before any step, so there is nothing to draw")
			}
			p.beginnings = append(p.beginnings, r.cutAt(meter, r.stepsBeforeBlowUp()))
			candidates = append(candidates, r.cutAt(meter, slices.Index(r.losses, slices.Min(r.losses))))
		}
		sound = p.beginnings
	}
	var centre []float64
	switch {
	case m.Checkpoints != nil:
		centre = m.Centre()
		if d.recordedRuns() != nil {
			p.centred = anchors[m.Best]
		}
	case key.fixed.Centre != "":
		centre = key.fixed.Centre.Values()
	default:
		p.centred = slices.MinFunc(candidates, compareFinalLosses)
		centre = p.centred.end
	}
	if err := p.choosePlane(meter, d, centre, sound); err != nil {
		return nil, err
	}
	if p.centred != nil && p.centred.inFloat32 {
		p.scores = scoresBy(m, func(rows *slice.Rows) float64 { return rows.LossAt(centre, meter.Cores) })
	} else {
		p.scores = scoresOf(m, centre)
	}
	return p, nil
}

func compareFinalLosses(a, b *run) int { return cmp.Compare(a.finalLoss(), b.finalLoss()) }

func (p *projection) choosePlane(meter *parallel.Meter, d *Definition, centre []float64, runs []*run) error {
	key := p.key
	switch {
	case p.directions == "":
		p.Plane = plane.OfParameters(centre, key.x, key.y)
		p.centre.X, p.centre.Y = centre[key.x], centre[key.y]
	case p.directions == scene.DirectionsRandom:
		p.Plane = plane.Random(d.Files.Model.Network, centre, key.seed)
	case p.directions == scene.DirectionsHessian:
		return p.chooseSharpest(meter, d, centre)
	case p.directions == scene.DirectionsThrough:
		return p.chooseThrough(d.Files.Model)
	case p.directions != scene.DirectionsPCA:
		p.Plane = plane.Plane{Origin: centre, X: key.file[0], Y: key.file[1]}
	case key.fixed.X != "":
		p.Plane = plane.Plane{Origin: centre, X: key.fixed.X.Values(), Y: key.fixed.Y.Values()}
		p.explained = [2]float64{key.fixed.ExplainedX, key.fixed.ExplainedY}
		p.straight = key.fixed.Straight
	default:
		return p.choosePrincipal(meter, d, centre, runs)
	}
	return nil
}

// choosePrincipal falls back on random directions if the runs have no components, and the scene did not ask for any.
func (p *projection) choosePrincipal(meter *parallel.Meter, d *Definition, centre []float64, runs []*run) error {
	var snapshots [][]float64
	for _, r := range runs {
		snapshots = append(snapshots, r.snapshots...)
	}
	if snapshots == nil {
		return errors.New("principal components need a run; " +
			"give several checkpoints with --model, or train one with --optimizer")
	}
	var err error
	random := func() []float64 { return plane.Random(d.Files.Model.Network, centre, p.key.seed).Y }
	p.Plane, p.straight, err = plane.Principal(centre, snapshots, random)
	if err != nil && d.Model.Directions == "" {
		p.directions = scene.DirectionsRandom
		return p.choosePlane(meter, d, centre, runs)
	}
	if err != nil {
		return err
	}
	var variance plane.Variance
	projected := map[*run]projectedRun{}
	for _, r := range runs {
		projected[r], err = p.projectInto(&variance, meter, r)
		if err != nil {
			return err
		}
	}
	p.projected = projected
	p.explained = variance.Explained()
	return nil
}

// projectInto also adds a run to a variance, on a second core unless the run would have to be trained again for that.
func (p *projection) projectInto(variance *plane.Variance, meter *parallel.Meter, r *run) (projectedRun, error) {
	if !r.keepsEveryStep() {
		return p.project(meter, r, variance.Add)
	}
	adding := parallel.Go(func() { r.each(meter, r.steps(), variance.AddSnapshot) })
	defer adding.Wait()
	return p.project(meter, r, func(_ []float64, x, y float64) { variance.AddPlace(x, y) })
}

// project finds a run's places. It calls visit, unless that is nil, with each step's parameters and their place.
func (p *projection) project(
	meter *parallel.Meter, r *run, visit func(params []float64, x, y float64),
) (projectedRun, error) {
	if known, found := p.projected[r]; found && visit == nil {
		return known, nil
	}
	var projected projectedRun
	projector, err := p.Projector()
	if err != nil {
		return projected, err
	}
	r.each(meter, r.steps(), func(params []float64) {
		x, y := projector.Place(params)
		projected.places = append(projected.places, [2]float64{x, y})
		projected.leaves = projected.leaves || projector.IsOff(params, x, y)
		if visit != nil {
			visit(params, x, y)
		}
	})
	return projected, nil
}

// Plane implements [source.Projection].
func (s *Source) Plane() source.Plane {
	p := s.projection
	described := source.Plane{Plane: p.Plane, Basis: source.DirectionBasis, Centre: p.centre, Frame: p.frame}
	switch p.directions {
	case "":
		described.Basis = source.ParameterBasis
	case scene.DirectionsPCA:
		described.Basis = source.PrincipalBasis
	case scene.DirectionsHessian, scene.DirectionsThrough:
		described.Basis = source.FramedBasis
	}
	described.Centre.Loss = s.heightOf(p.scores, p.At(p.centre.X, p.centre.Y))
	for _, anchor := range slices.Concat(p.anchors, p.beginnings) {
		if !slices.Contains(s.runs, anchor) {
			described.Anchors = append(described.Anchors, p.projected[anchor].places...)
		}
	}
	return described
}

// DependsOn implements [source.Projection].
func (s *Source) DependsOn(path scene.Path) bool {
	return !path.Recorded && path.Start == nil && len(s.projection.anchors) > 0 && len(s.model.Checkpoints) <= 1
}

// Fixed implements [source.Projection].
func (s *Source) Fixed(m scene.Model) scene.Model {
	p := s.projection
	m.Directions = p.directions
	m.Plane = scene.FixedPlane{Centre: scene.NewVector(p.At(p.centre.X, p.centre.Y))}
	if p.centred != nil {
		m.Plane.Steps = p.centred.steps()
	}
	if p.directions == scene.DirectionsPCA {
		m.Plane.X, m.Plane.Y = scene.NewVector(p.X), scene.NewVector(p.Y)
		m.Plane.ExplainedX, m.Plane.ExplainedY = p.explained[0], p.explained[1]
		m.Plane.Straight = p.straight
	}
	return m
}
