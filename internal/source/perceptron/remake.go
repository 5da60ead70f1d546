package perceptron

import (
	"cmp"
	"fmt"
	"reflect"
	"sync"

	"errorscape/internal/files/table"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/perceptron/generated"
	"errorscape/internal/source/perceptron/model"
)

// mostKeptCells is the size of the largest table that is kept as it was read, beside the model that is made of it.
const mostKeptCells = 2_000_000

// origin is what a model was made from, so that another can be made without reading any file.
type origin struct {
	design scene.Model
	// recipe has no table if that was too large to keep.
	recipe model.Recipe
	// test is the table in the file of a test set. It is nil if there is none, or if that was too large to keep.
	test *table.Table

	// variants keeps the models that differ only in their loss or their scaling, which a split asks for in each frame.
	variants     map[variant]*Files
	variantsLock sync.Mutex
}

type variant struct {
	loss         string
	standardised bool
}

// designOf returns those of a model's keys that can change once its files have been read.
func designOf(m scene.Model) scene.Model {
	design := scene.Model{
		DataSeed: m.DataSeed, Points: m.Points, Standardise: m.Standardise,
		Hidden: m.Hidden, Activation: m.Activation, LastActivation: m.LastActivation, Loss: m.Loss,
	}
	if m.ComparesModels() { // which groups the checkpoints in another way
		design.Directions = m.Directions
	}
	return design
}

// make gives the files a model, and uses the recipe's table up.
func (f *Files) make(m scene.Model, recipe model.Recipe) (err error) {
	f.origin = &origin{design: designOf(m), recipe: recipe, variants: map[variant]*Files{}}
	f.origin.recipe.Data = kept(recipe.Data)
	f.Runs = f.found.Runs
	if m.ComparesModels() {
		f.Runs = f.found.Models
	}
	for _, run := range f.Runs {
		recipe.Runs = append(recipe.Runs, model.Stretch{Name: run.Name, Checkpoints: len(run.Weights)})
	}
	f.Model, err = model.New(recipe)
	if err != nil {
		return recipe.Data.Explain(err)
	}
	f.bowl = bowlOnce(f.Model)
	f.line = &lineSamples{}
	set, _ := generated.Named(m.Data)
	if points := set.Test(m.SeedOfData()); points != nil && m.Test == "" {
		return f.Model.SetTest(set.Table(points))
	}
	return nil
}

// setTest gives the model that has just been made the test set of a file, and uses its table up.
func (f *Files) setTest(t *table.Table) error {
	f.origin.test = kept(t)
	if err := f.Model.SetTest(t); err != nil {
		return t.Explain(err)
	}
	return nil
}

// kept returns a copy of a table, or nil if that is too large.
func kept(t *table.Table) *table.Table {
	if t.Rows()*t.Width() > mostKeptCells {
		return nil
	}
	return t.Clone()
}

func errNotKept(name string) error {
	return fmt.Errorf("%s has over %d numbers, which are too many to keep for another model; "+
		"open it again with the flags for that one", name, mostKeptCells)
}

// wholeSet returns a model's generated data, unless the scene gives its columns other parts.
func wholeSet(m scene.Model) (_ generated.Set, found bool) {
	set, found := generated.Named(m.Data)
	return set, found && len(m.Target)+len(m.Ignore) == 0
}

// pointsOf returns the points that a scene holds, or else those that its seed draws.
func pointsOf(set generated.Set, m scene.Model) [][]float64 {
	if len(m.Points) > 0 {
		return m.Points
	}
	return set.Training(m.SeedOfData())
}

// Remade implements [kind.Remakeable].
func (d *Definition) Remade() (kind.Contents, error) {
	was := d.Files.origin
	if was == nil || reflect.DeepEqual(was.design, designOf(d.Model)) {
		return d.Files, nil
	}
	rest := designOf(d.Model)
	rest.Loss, rest.Standardise = was.design.Loss, was.design.Standardise
	if !reflect.DeepEqual(was.design, rest) {
		return d.remake()
	}
	was.variantsLock.Lock()
	defer was.variantsLock.Unlock()
	key := variant{d.Model.Loss, *cmp.Or(d.Model.Standardise, new(!d.Model.HasWeights()))}
	if was.variants[key] == nil {
		files, err := d.remake()
		if err != nil {
			return nil, err
		}
		was.variants[key] = files.(*Files)
	}
	return was.variants[key], nil
}

func (d *Definition) remake() (kind.Contents, error) {
	was := d.Files.origin
	if err := cmp.Or(d.checkPoints(), scene.CheckHidden(d.Model.Hidden)); err != nil {
		return nil, err
	}
	if err := d.Files.found.CheckModels(); err != nil && d.Model.ComparesModels() {
		return nil, err
	}
	recipe := withDesign(was.recipe, d.Model)
	switch set, isGenerated := generated.Named(d.Model.Data); {
	case isGenerated:
		recipe.Data = set.Table(pointsOf(set, d.Model))
	case recipe.Data == nil:
		return nil, errNotKept(d.Model.DataName())
	default:
		recipe.Data = recipe.Data.Clone()
	}
	if d.Model.Test != "" && was.test == nil {
		return nil, errNotKept(d.Model.TestName())
	}
	files := *d.Files
	err := files.make(d.Model, recipe)
	if err == nil && d.Model.Test != "" {
		err = files.setTest(was.test.Clone())
	}
	if err != nil {
		return nil, err
	}
	if !reflect.DeepEqual(files.Model.Layers, d.Files.Model.Layers) {
		files.Directions = nil // which were for the old layers
	}
	return &files, nil
}
