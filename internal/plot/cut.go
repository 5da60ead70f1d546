package plot

import (
	"cmp"
	"errors"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source/plane"
	"errorscape/internal/source/slice"
)

// Cut is the plane through a model's weights.
type Cut struct {
	// Centre is where the model's own weights are: its only ones, or the last of the run that ends lowest.
	Centre Point
	// Wrong is the share of the rows that it puts in the wrong class.
	Wrong float64
	// Directions is as [loaded.Scene.Directions] has it.
	Directions string
	// Explained is the share of the run's variance along each principal component. Straight says that there is no second one.
	Explained [2]float64
	Straight  bool

	plane.Plane
	// centred is the run whose end is the centre. It is nil for a model with no checkpoint but one, or a fixed plane.
	centred *run
	// anchors is the runs that chose it, and projections their places on it.
	anchors     []*run
	projections map[*run]projection
	key         cutKey
}

// cutKey is all that a cut depends on, beside its model and its anchors.
type cutKey struct {
	directions string
	file       *[2][]float64
	seed       uint64
	x, y       int
	fixed      scene.FixedPlane
}

// projection is a run as its plane has it.
type projection struct {
	places [][2]float64
	off    bool
}

// anchoring is the paths whose runs may choose the plane: the checkpoints, or else those that begin at the model's first weights.
func anchoring(s loaded.Scene) []scene.Path {
	if runs := s.Files.Model.Runs; runs != nil {
		return slices.Repeat([]scene.Path{{Recorded: true}}, len(runs))
	}
	paths := slices.DeleteFunc(slices.Clone(s.Paths), func(p scene.Path) bool { return p.Start != nil })
	switch checkpoints := len(s.Files.Model.Checkpoints); {
	case checkpoints == 1 && s.Directions() != scene.DirectionsPCA, s.FixedPlane().Centre != "":
		return nil
	case checkpoints == 0 && len(paths) == 0:
		return []scene.Path{{}}
	}
	return paths
}

// newCut returns an earlier one, which may be nil, if that is the same.
func newCut(meter *parallel.Meter, s loaded.Scene, anchors []*run, earlier *Cut) (*Cut, error) {
	m, key := s.Files.Model, cutKey{directions: s.Directions(), file: s.Files.Directions, seed: s.Seed()}
	key.fixed = s.FixedPlane()
	if key.directions == "" {
		key.x, key.y = s.Axes()
	}
	if earlier != nil && earlier.key == key && slices.Equal(earlier.anchors, anchors) {
		return earlier, nil
	}
	c, sound := &Cut{Directions: key.directions, anchors: anchors, key: key}, slices.DeleteFunc(slices.Clone(anchors), (*run).blewUp)
	var centre []float64
	switch {
	case len(sound) == 0 && len(anchors) > 0:
		return nil, errors.New("the training diverged, so there are no weights to centre the plane on; try a lower --lr")
	case m.Checkpoints != nil:
		centre = m.Centre()
		if m.Runs != nil {
			c.centred = anchors[m.Best]
		}
	case key.fixed.Centre != "":
		centre = key.fixed.Centre.Values()
	default:
		c.centred = slices.MinFunc(sound, func(a, b *run) int { return cmp.Compare(a.final(), b.final()) })
		centre = c.centred.end
	}
	if err := c.choosePlane(meter, s, centre, sound); err != nil {
		return nil, err
	}
	if c.Centre.Loss = m.Measured(centre); m.Classes > 0 {
		c.Wrong = m.Measuring(m.Loss.ErrorRate()).Measured(centre)
	}
	return c, nil
}

func (c *Cut) choosePlane(meter *parallel.Meter, s loaded.Scene, centre []float64, runs []*run) (err error) {
	network := s.Files.Model.Network
	switch c.Directions {
	case "":
		c.Plane, c.Centre.X, c.Centre.Y = plane.OfParameters(centre, c.key.x, c.key.y), centre[c.key.x], centre[c.key.y]
	case scene.DirectionsRandom:
		c.Plane = plane.Random(network, centre, s.Seed())
	case scene.DirectionsPCA:
		if c.key.fixed.X != "" {
			c.takeComponents(c.key.fixed, centre)
			return nil
		}
		var moments [][]float64
		for _, r := range runs {
			moments = append(moments, r.moments...)
		}
		if moments == nil {
			return errors.New("principal components need a run; give several checkpoints with --model, or train one with --optimizer")
		}
		if c.Plane, c.Straight, err = plane.Principal(network, centre, moments, s.Seed()); err != nil && s.Model.Directions == "" {
			c.Directions = scene.DirectionsRandom
			return c.choosePlane(meter, s, centre, runs)
		} else if err != nil {
			return err
		}
		return c.explain(meter, runs)
	default:
		c.Plane = plane.Plane{Origin: centre, X: s.Files.Directions[0], Y: s.Files.Directions[1]}
	}
	return nil
}

func (c *Cut) explain(meter *parallel.Meter, runs []*run) (err error) {
	var spread plane.Spread
	projections := map[*run]projection{}
	for _, r := range runs {
		if projections[r], err = c.project(meter, r, spread.Add); err != nil {
			return err
		}
	}
	c.projections, c.Explained = projections, spread.Explained()
	return nil
}

// project calls visit, unless that is nil, with each step's parameters and their place.
func (c *Cut) project(meter *parallel.Meter, r *run, visit func(params []float64, x, y float64)) (p projection, err error) {
	if known, found := c.projections[r]; found && visit == nil {
		return known, nil
	}
	projector, err := c.Projector()
	if err != nil {
		return p, err
	}
	r.each(meter, len(r.strides), func(params []float64) {
		x, y, off := projector.Project(params)
		if p.places, p.off = append(p.places, [2]float64{x, y}), p.off || off; visit != nil {
			visit(params, x, y)
		}
	})
	return p, nil
}

// path has a run's true heights over its places on the plane: its losses, or what other rows measure.
func (c *Cut) path(meter *parallel.Meter, r *run, measure *slice.Rows) (Path, error) {
	var heights []float64
	visit := func(params []float64, _, _ float64) { heights = append(heights, measure.LossAt(params, meter.Cores)) }
	if measure.Loss.Name == r.rows.Loss.Name {
		heights, visit = r.losses, nil
	}
	p, err := c.project(meter, r, visit)
	path := Path{Descent: r.descent, Recorded: r.start == nil, Projected: p.off, Floats: true, losses: r.losses, stop: r.stop, asked: r.asked, run: r}
	path.examiner = r.examiner()
	if path.Recorded {
		path.Name = r.recorded.Name
	}
	path.passages = r.passages(meter, measure)
	for step, place := range p.places {
		path.Points = append(path.Points, Point{place[0], place[1], heights[step]})
	}
	return path, err
}
