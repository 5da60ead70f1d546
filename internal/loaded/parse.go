package loaded

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"

	"errorscape/assets"
	"errorscape/internal/scene"
	"errorscape/internal/scene/tomltext"
	"errorscape/nn"
)

// Load parses the built-in scene of that name.
func Load(name string) (Scene, error) {
	text, found := assets.Scene(name)
	if !found {
		return Scene{}, fmt.Errorf("there is no built-in scene %q", name)
	}
	s, err := parse(text)
	if err != nil {
		return s, err
	}
	return quotingAll(s, name, s), nil
}

// Parse reads a scene from TOML, checks it, and fills in the defaults. The files that it names are left to
// [Scene.Read].
func Parse(text []byte) (Scene, error) {
	s, err := parse(text)
	if err != nil {
		return s, err
	}
	return quotingOrigin(s), nil
}

// ForFiles returns a scene that is yet to be told which files to read. It has the look of a picture.
func ForFiles(look scene.Picture) Scene {
	s := scene.DefaultsForFiles()
	s.Format = scene.Format
	s.CopyLook(scene.Scene{Picture: look})
	return Scene{Scene: s}
}

// decode reads a text over the defaults of its kind.
func decode(text []byte) (scene.File, error) {
	data, err := scene.Decode(text, scene.Defaults())
	if err == nil && kindOf(data.Scene).Traits().ReadsFiles {
		return scene.Decode(text, scene.DefaultsForFiles())
	}
	return data, err
}

func parse(text []byte) (Scene, error) {
	data, err := decode(text)
	if err != nil {
		return Scene{}, err
	}
	others, err := parseOthers(data, text)
	if err != nil {
		return Scene{}, scene.WithLine(err, text)
	}
	s, err := complete(Scene{Scene: data.Scene, Others: others})
	if err != nil {
		return Scene{}, scene.WithLine(err, text)
	}
	if s.Surface.OneVariable() && !tomltext.PlacesIn(text).Has("training.steps") {
		s.Training.Steps = max(scene.CurveSteps, int(math.Ceil(*cmp.Or(s.Picture.Step, new(0.0)))))
	}
	return s, nil
}

// complete checks a scene that has just been decoded, and fills in its defaults.
func complete(s Scene) (_ Scene, err error) {
	own := s.Scene
	if s.CanShowLesson() { // though it may be another source's
		own.Lesson = scene.Held(own).Lesson
	}
	if err := cmp.Or(checkForeignKeys(own), scene.CheckFileNames(s.FileNames())); err != nil {
		return s, err
	}
	if s.Paths == nil && s.Training.Optimizer != "" {
		s.Paths = scene.Paths{{}}
	}
	s.Scene, err = s.Definition().Complete()
	if err != nil {
		return s, err
	}
	s = s.WithKindDefaults()
	if err := scene.Check(s.Scene); err != nil {
		return s, err
	}
	if err := checkAgainstKind(s); err != nil {
		return s, err
	}
	s, err = completeTraining(s)
	if err != nil {
		return s, err
	}
	return s, cmp.Or(
		scene.At("path", scene.CheckEffort(len(s.Paths), 0)),
		scene.At("training.steps", scene.CheckEffort(len(s.Paths), s.Training.Steps)),
		scene.At("picture.step", s.CheckStep()),
		scene.At("picture.path", s.CheckSelected()),
		s.checkPlotKeys(),
	)
}

// WithKindDefaults fills in the [kind.Defaults] that the scene lacks.
func (s Scene) WithKindDefaults() Scene {
	defaults := s.Definition().Defaults()
	s.Title = cmp.Or(s.Title, s.Heading, defaults.Title)
	s.Surface.Z.Label = cmp.Or(s.Surface.Z.Label, defaults.HeightLabel)
	if s.Surface.Grid == nil {
		s.Surface.Grid = defaults.Grid
	}
	if r := defaults.Range; r != nil {
		s.Surface.X = s.Surface.X.WithDefaultRange(r[0], r[1])
		s.Surface.Y = s.Surface.Y.WithDefaultRange(r[0], r[1])
	}
	return s
}

// checkAgainstKind checks the keys that any scene may have, but whose values depend on what its source can do.
func checkAgainstKind(s Scene) error {
	for p, path := range s.Paths {
		if err := checkPath(s, path); err != nil {
			return scene.AtItem("path", p, err)
		}
	}
	if !s.Traits().ReadsFiles {
		// Only a surface from files may leave its scale open.
		if err := scene.CheckChoice(s.Surface.Z.Scale, scene.ScaleLinear, scene.ScaleLog); err != nil {
			return scene.At("surface.z.scale", err)
		}
		if s.Table != (scene.Table{}) {
			const reason = "this is for a file of data or a stored grid, and the scene has neither"
			return scene.At("table", errors.New(reason))
		}
	}
	err := cmp.Or(scene.At("surface.pattern", s.CheckPattern()), scene.At("picture.panel", s.CheckPanel()))
	err = cmp.Or(err, scene.At("penalty", s.CheckPenalty()))
	err = cmp.Or(err, scene.At("picture.chain", s.CheckChain()), scene.At("picture.unit", s.CheckUnit()))
	for i, stop := range s.Tour {
		there := s.At(stop)
		err = cmp.Or(err, scene.AtItem("tour", i, cmp.Or(
			scene.At("panel", there.CheckPanel()),
			scene.At("chain", there.CheckChain()),
			scene.At("unit", there.CheckUnit()),
		)))
	}
	_, guestErr := s.CheckedGuest()
	return cmp.Or(err, checkAllInputs(s), scene.At("lesson.set", guestErr))
}

func checkPath(s Scene, path scene.Path) error {
	bare := scene.Path{Recorded: true, Hidden: path.Hidden, Number: path.Number}
	if path.Recorded && (!s.Traits().RecordsPaths || !reflect.DeepEqual(path, bare)) {
		const reason = "this marks a run of a model's checkpoints or of a stored grid, which has no settings"
		return scene.At("recorded", errors.New(reason))
	}
	seen := map[nn.Parameter]bool{}
	for _, name := range slices.Sorted(maps.Keys(path.Set)) {
		parameter, err := s.Parameter(name)
		if err == nil && seen[parameter] {
			err = fmt.Errorf("%s is given twice", scene.ParameterName(parameter))
		}
		if err := cmp.Or(err, scene.CheckNumber(path.Set[name])); err != nil {
			return scene.At("set", err)
		}
		seen[parameter] = true
	}
	return nil
}

// completeTraining checks how the paths descend, and gives each optimizer of a race its own path.
func completeTraining(s Scene) (Scene, error) {
	if s.Training.Optimizer == scene.AllOptimizers {
		s.Training.Optimizer = ""
		s.Paths = s.Paths.With(scene.EveryPath, func(p *scene.Path) {
			p.Optimizer = cmp.Or(p.Optimizer, scene.AllOptimizers)
		})
	}
	if _, err := scene.Optimizers(cmp.Or(s.Training.Optimizer, scene.AllOptimizers)); err != nil {
		return s, scene.At("training.optimizer", err)
	}
	if err := s.Training.CheckRates(); err != nil {
		return s, scene.At("training.rates", err)
	}
	var paths scene.Paths
	for p, path := range s.Paths {
		racers, err := racersOf(s, path)
		if err == nil {
			err = checkTuning(s, path.Tuning, racers)
		}
		if err != nil {
			return s, scene.AtItem("path", p, err)
		}
		paths = append(paths, racers...)
	}
	if err := checkTuning(s, s.Training.Tuning, paths); err != nil {
		return s, scene.At("training", err)
	}
	if _, listed := s.Training.Rates[scene.NameOf(s.OptimizerOf(scene.Path{}))]; listed {
		s.Training.Rate = nil
	}
	s.Paths = paths
	return s, nil
}

// racersOf returns a path for each optimizer that a path names.
func racersOf(s Scene, path scene.Path) (racers scene.Paths, err error) {
	if path.Optimizer == "" {
		return scene.Paths{path}, nil
	}
	optimizers, err := scene.Optimizers(path.Optimizer)
	for _, o := range optimizers {
		racer := path
		racer.Optimizer = scene.NameOf(o)
		// A file's one rate is meant for the optimizers that it names too.
		if _, listed := s.Training.Rates[racer.Optimizer]; !listed && o != s.OptimizerOf(scene.Path{}) {
			racer.Rate = cmp.Or(racer.Rate, s.Training.Rate)
		}
		racers = append(racers, racer)
	}
	return racers, scene.At("optimizer", err)
}

func checkTuning(s Scene, tuning scene.Tuning, paths scene.Paths) error {
	for _, h := range scene.Hyperparameters() {
		value := h.In(tuning)
		if value == nil {
			continue
		}
		if err := cmp.Or(h.Check(*value), s.CheckUse(h, paths...)); err != nil {
			return scene.At(h.Key, err)
		}
	}
	return nil
}
