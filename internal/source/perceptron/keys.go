package perceptron

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/generated"
)

// Complete checks the [model] table, and gives a network that has no weights a path to train them.
func (d *Definition) Complete() (scene.Scene, error) {
	s := d.Scene
	if s.Paths == nil && !s.Model.HasWeights() {
		s.Paths = scene.Paths{{}}
	}
	return s, cmp.Or(
		d.checkConflicts(),
		d.checkPoints(),
		scene.At("model.run", checkRuns(s.Model.Runs)),
		scene.At("model.plane", s.Model.Plane.Check()),
		scene.At("model.height", checkHeight(s.Model.Height)),
		checkPaths(s.Paths),
	)
}

func (d *Definition) checkConflicts() error {
	m := &d.Model
	namesX, namesY := d.Surface.X.Parameter != "", d.Surface.Y.Parameter != ""
	refuse := func(key, reason string) error { return scene.At(key, errors.New(reason)) }
	switch {
	case namesX != namesY:
		return refuse("surface", "name a parameter for both x and y, or for neither")
	case namesX && m.Directions != "":
		return refuse("model.directions", "the surface's axes name parameters too; remove one or the other")
	case m.HasWeights() && len(m.Hidden) > 0:
		return refuse("model.hidden", "this is for a new network, and the model has weights; remove one or the other")
	case !m.HasWeights() && m.ExpectLoss.Text != "":
		return refuse("model.expect_loss", "this checks a model's weights, and there are none")
	case d.Surface.Curve && !m.ComparesModels():
		return refuse("surface.curve", `this is for the line between two models, with directions = "through"`)
	case len(m.Weights) > 0 && len(m.Runs) > 0:
		return refuse("model.weights", "the model's runs name weights too; remove one or the other")
	}
	return nil
}

// checkPoints accepts the keys that are for generated data.
func (d *Definition) checkPoints() error {
	set, isGenerated := generated.Named(d.Model.Data)
	onlyGenerated := errors.New("this is for the data " + scene.Listed(scene.GeneratedData(), "or"))
	switch {
	case !isGenerated && d.Model.DataSeed != nil:
		return scene.At("model.data_seed", onlyGenerated)
	case len(d.Model.Points) == 0:
		return nil
	case !isGenerated:
		return scene.At("model.points", onlyGenerated)
	}
	return scene.At("model.points", set.Check(d.Model.Points))
}

func checkRuns(runs []scene.Run) error {
	for i, run := range runs {
		if len(run.Weights) == 0 || slices.Contains(run.Weights, "") {
			return fmt.Errorf(`run %d needs its checkpoints, as in weights = ["sgd"]`, i+1)
		}
		if utf8.RuneCountInString(run.Name) > scene.MaxRunName || strings.ContainsFunc(run.Name, unicode.IsControl) {
			return fmt.Errorf("the name of run %d should be one line of at most %d characters", i+1, scene.MaxRunName)
		}
	}
	return nil
}

func checkPaths(paths scene.Paths) error {
	for p, path := range paths {
		if len(path.Set) > 0 {
			err := errors.New("a model's path starts from its first weights, or at a start on the plane")
			return scene.AtItem("path", p, scene.At("set", err))
		}
	}
	return nil
}

// checkHeight accepts the name of what a model's surface measures, or nothing.
func checkHeight(name string) error {
	return scene.CheckChoice(cmp.Or(name, scene.HeightLoss), scene.Heights()...)
}

// CompleteFromFiles checks the names of parameters, and that the data can give the height.
func (d *Definition) CompleteFromFiles() (scene.Scene, error) {
	if _, err := d.Frozen(); err != nil {
		return d.Scene, scene.At("training.frozen", err)
	}
	if err := metricOf(d.Model).check(d.Files.Model); err != nil {
		return d.Scene, err
	}
	if d.Model.Directions == scene.DirectionsParameters && !d.isLine() {
		return d.Scene, errors.New("the directions \"parameters\" are for the loss of a new network " +
			"that has only two, as with one feature and --hidden 0; use pca or random")
	}
	if d.Surface.Curve { // so the range was that of two models
		return withoutPlane(d.Scene), nil
	}
	if d.Surface.X.Parameter == "" {
		return d.Scene, nil
	}
	return d.Scene, d.Parameters().CheckPlane()
}
