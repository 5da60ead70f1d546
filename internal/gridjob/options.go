package gridjob

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
	"errorscape/internal/source/remote"
)

// The values of [Options.Directions].
const (
	random    = "random"
	hessian   = "hessian"
	principal = "pca"
	through   = "through"
	given     = "given"
	line      = "line"
)

// Options is the line of JSON with which the other process begins. Its numbers of vectors are the model's.
type Options struct {
	Protocol int
	Model    remote.Model
	// Name is the picture's title, and may be empty.
	Name string
	// Directions is empty for the usual ones. Given has the vectors of those that are given.
	Directions string
	Given      []int
	// Models has the two ends of a line, or the three of a plane. Runs has checkpoints.
	Models, Runs []Named
	// X, Y and Grid are nil for the usual ones. Grid has a count for each axis, or one for both.
	X, Y []float64
	Grid []int
	Seed uint64
	// Tolerance is a share of the loss's range, and 0 asks for every sample.
	Tolerance float64
	// Refreshes says that the other process works out batch-norm statistics at each point.
	Refreshes bool
	// File is where the grid is written, and where an earlier job may have left its samples.
	File string
	// Processes is how many share the samples.
	Processes int
	// Terminal says that a line of text can be written over.
	Terminal bool
}

// Named is a model or a run. Its name may be empty.
type Named struct {
	Name    string
	Vectors []int
}

func parseOptions(text []byte) (*Options, error) {
	o := &Options{}
	err := json.Unmarshal(text, o)
	if o.Protocol != remote.Protocol {
		return nil, errors.New("this errorscape and the Python package are of different versions; install both anew")
	}
	if err != nil {
		return nil, err
	}
	o.fillIn()
	return o, o.check()
}

func (o *Options) fillIn() {
	const planeSide, lineSamples = 25, 41
	switch {
	case o.Directions != "":
	case len(o.Models) > 0:
		o.Directions = through
	case slices.ContainsFunc(o.Runs, isPath):
		o.Directions = principal
	default:
		o.Directions = random
	}
	switch {
	case o.Grid == nil && o.Directions == line:
		o.Grid = []int{lineSamples}
	case o.Grid == nil:
		o.Grid = []int{planeSide}
	}
	if len(o.Grid) == 1 {
		o.Grid = append(o.Grid, o.Grid[0])
	}
	o.Processes = max(o.Processes, 1)
}

// isPath is false of a single checkpoint, which is only marked.
func isPath(run Named) bool { return len(run.Vectors) > 1 }

func (o *Options) check() error {
	const mostHeights = 8 << 20
	about := func(name string, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	}
	checkRange := func(ends []float64) error {
		if ends == nil {
			return nil
		}
		return scene.CheckRange(ends)
	}
	err := cmp.Or(about("x", checkRange(o.X)), about("y", checkRange(o.Y)), about("grid", scene.CheckGrid(o.Grid)))
	switch {
	case err != nil:
		return err
	case len(o.Model.Metrics) == 0 || o.Model.Parameters() == 0:
		return errors.New("the model has no parameters")
	case o.Directions != line && o.Grid[0]*o.Grid[1]*len(o.Model.Metrics) > mostHeights:
		return fmt.Errorf("grid: all metrics together may have at most %d samples", mostHeights)
	case !(o.Tolerance >= 0 && o.Tolerance <= 0.5):
		return errors.New("tolerance: expected a share of the loss's range from 0 to 0.5, such as 0.01 for 1%")
	case !datafile.HasEnding(o.File, ".npz"):
		return errors.New("cache: the name should end in .npz")
	case len(o.Runs) > scene.MaxPaths:
		return fmt.Errorf("runs: there may be at most %d", scene.MaxPaths)
	case slices.ContainsFunc(o.Runs, func(run Named) bool { return len(run.Vectors) == 0 }):
		return errors.New("runs: each needs at least one checkpoint")
	}
	return o.checkDirections()
}

func (o *Options) checkDirections() error {
	switch o.Directions {
	case line:
		if len(o.Models) != 2 {
			return errors.New("a line needs two models")
		}
	case given:
		if len(o.Given) != 2 {
			return errors.New("directions: expected a pair of dicts from a parameter's name to its tensor")
		}
	case through:
		if count := len(o.anchors()); count != 3 {
			return fmt.Errorf(`directions="through" needs three models, as in models=[a, b, c]; found %d`, count)
		}
	case principal:
		if len(slices.Concat(vectorsOf(o.Runs)...)) < 2 {
			return errors.New(`directions="pca" needs checkpoints, as in runs={"SGD": checkpoints}`)
		}
	default:
		if err := scene.CheckChoice(o.Directions, random, hessian, principal, through); err != nil {
			return fmt.Errorf("directions: %w", err)
		}
	}
	return nil
}

// anchors returns the vectors of the models, or else of the ends of the runs.
func (o *Options) anchors() (vectors []int) {
	all := o.Models
	if len(all) == 0 {
		all = o.Runs
	}
	for _, named := range all {
		vectors = append(vectors, named.Vectors[len(named.Vectors)-1])
	}
	return vectors
}

func vectorsOf(all []Named) (vectors [][]int) {
	for _, named := range all {
		vectors = append(vectors, named.Vectors)
	}
	return vectors
}
