package perceptron

import (
	"cmp"
	"fmt"
	"reflect"
	"sync"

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
	return scene.Model{
		DataSeed: m.DataSeed, Points: m.Points, Standardise: m.Standardise,
		Hidden: m.Hidden, Activation: m.Activation, LastActivation: m.LastActivation, Loss: m.Loss,
	}
}

// make gives the files a model, and uses the recipe's table up.
func (f *Files) make(m scene.Model, recipe model.Recipe) (err error) {
	f.origin = &origin{design: designOf(m), recipe: recipe, variants: map[variant]*Files{}}
	f.origin.recipe.Data = nil
	if recipe.Data.Rows()*recipe.Data.Width() <= mostKeptCells {
		f.origin.recipe.Data = recipe.Data.Clone()
	}
	f.Model, err = model.New(recipe)
	if err != nil {
		return recipe.Data.Explain(err)
	}
	if set, found := wholeSet(m); found {
		f.Model.SetTest(set.Test(m.SeedOfData()))
	}
	f.bowl = bowlOnce(f.Model)
	return nil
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
	recipe := withDesign(was.recipe, d.Model)
	switch set, isGenerated := generated.Named(d.Model.Data); {
	case isGenerated:
		recipe.Data = set.Table(pointsOf(set, d.Model))
	case recipe.Data == nil:
		return nil, fmt.Errorf("%s has over %d numbers, which are too many to keep for another model; "+
			"open it again with the flags for that one", d.Model.DataName(), mostKeptCells)
	default:
		recipe.Data = recipe.Data.Clone()
	}
	files := *d.Files
	if err := files.make(d.Model, recipe); err != nil {
		return nil, err
	}
	if !reflect.DeepEqual(files.Model.Layers, d.Files.Model.Layers) {
		files.Directions = nil // which were for the old layers
	}
	return &files, nil
}
