package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// overrides is the flags that change a source's scene. The window applies them again when its file changes.
type overrides struct {
	given    *arguments
	command  scene.Commands
	settings []scene.Setting
	files    fileFlags
	paths    pathFlags

	formula, plane string
	// assignments has the arguments of --set, but for the rate.
	assignments []string
	camera      scene.Camera
	// stop counts from 1.
	stop int
}

func newOverrides(given *arguments, command scene.Commands) *overrides {
	o := &overrides{given: given, command: command, settings: scene.Settings()}
	o.files = fileFlags{given: given, settings: o.settings}
	o.paths.hyperparameters = map[string][]float64{}
	return o
}

func (o *overrides) surfaceFlags() []flag {
	return []flag{{
		name: "formula", form: "TEXT", repeatable: true,
		help: "a surface such as 'x^2 + 3y^2', or a curve such as 'x^2'; repeatable, for a plot of each",
		in:   scene.InLandscapes, does: "makes the surface a formula",
		parse: parseText(&o.formula),
	}, {
		name: "set", form: "NAME=VALUE", repeatable: true,
		help: "change a number, such as W1[1,2]=0.5, x[2]=1 or a formula's a=2; repeatable",
		in:   inPaths, does: "changes a number of the scene", needs: []need{needsNumbersInUse},
		parse: o.parseAssignment,
	}, {
		name: "plane", form: "X:Y", help: "the parameters X:Y along the axes, such as W1[1,1]:b2[1]",
		in: inPaths, does: "chooses the axes", needs: []need{needsAxes, needsPathToPrint},
		parse: parseText(&o.plane),
	}}
}

func (o *overrides) parseAssignment(text string) error {
	name, value, _ := strings.Cut(text, "=")
	if !strings.EqualFold(strings.TrimSpace(name), scene.RateKey) {
		o.assignments = append(o.assignments, text)
		return nil
	}
	rate, err := scene.ParseNumber(value)
	o.paths.assignedRates = append(o.paths.assignedRates, rate)
	return blaming(scene.RateKey, cmp.Or(err, scene.CheckRate(rate)))
}

func (o *overrides) viewFlag() flag {
	return flag{
		name: "view", form: "top|AZ,EL", choices: []string{"top"},
		help: "the contour map from the top, or an azimuth and an elevation in degrees",
		parse: func(text string) error {
			if strings.EqualFold(text, "top") {
				o.camera = scene.TopView()
				return nil
			}
			angles, err := scene.ParseNumbers(text, ",", 2, "top, or an azimuth and an elevation such as 225,35")
			if err != nil {
				return err
			}
			o.camera = scene.Camera{Azimuth: angles[0], Elevation: angles[1]}
			return o.camera.Check()
		},
	}.withEffect(scene.PlacingCamera())
}

func (o *overrides) stopFlag() flag {
	return flag{
		name: "stop", form: "N", help: "the view of this stop of the tour",
		in: scene.InPictures | scene.InGrid, does: "takes the view of a tour's stop",
		needs: []need{needsOneView, needsMovingGrid},
		parse: parseWholeNumber(&o.stop, 1, scene.MaxSteps),
	}
}

// applyToOne reads the files of a scene's first source, and changes that as the flags say.
func (o *overrides) applyToOne(s loaded.Scene) (loaded.Scene, error) {
	original, err := o.openAtStop(s)
	if err != nil {
		return original, err
	}
	s, err = o.withSurface(original)
	if err != nil {
		return s, err
	}
	s, err = o.withSettings(s)
	if err != nil {
		return s, err
	}
	s, err = o.withPaths(s, original)
	if err != nil {
		return s, err
	}
	s, err = o.withSplit(s)
	if err != nil {
		return s, err
	}
	s = withMoment(s, original, o.given)
	return s, o.check(s)
}

func (o *overrides) openAtStop(s loaded.Scene) (loaded.Scene, error) {
	switch files := o.files.givenNames(); {
	case files != nil && o.given.has("formula"):
		return s, fmt.Errorf("--formula and --%s are for different surfaces; leave one out", files[0])
	case o.given.has("directions") && o.plane != "":
		return s, errors.New("--directions and --plane each choose the plane; leave one out")
	}
	s, err := o.files.read(s)
	switch {
	case err != nil || o.stop == 0:
		return s, err
	case o.stop > len(s.Tour):
		return s, fmt.Errorf("--stop: the tour has %d stops; found %d", len(s.Tour), o.stop)
	}
	return s.At(s.Tour[o.stop-1]), nil
}

func (o *overrides) withSurface(s loaded.Scene) (_ loaded.Scene, err error) {
	if o.given.has("formula") {
		setFormula := edit.SetFormula
		if o.mentionsY() {
			setFormula = edit.SetSurfaceFormula
		}
		s, err = setFormula(s, o.formula)
		if err != nil {
			return s, fmt.Errorf("--formula: %w%s", err, pointAtMistake(o.formula, err))
		}
	}
	s, err = o.withLoss(s)
	if err != nil {
		return s, err
	}
	if o.plane != "" {
		s, err = edit.SetNamedPlane(s, o.plane)
		if err != nil {
			return s, blaming("--plane", err)
		}
	}
	assignments, err := parseAssignments(o.assignments)
	if err != nil {
		return s, blaming("--set", err)
	}
	s, err = edit.SetNamed(s, assignments)
	if err != nil {
		return s, blaming("--set", err)
	}
	if equation := s.Equation(); equation != nil && equation.Unset() != nil {
		return s, fmt.Errorf("--formula: %s needs a value; add --set %[1]s=1", equation.Unset()[0])
	}
	return s, nil
}

// mentionsY reports whether a flag speaks of a second variable, which makes a surface of any formula.
func (o *overrides) mentionsY() bool {
	isPair := func(text string) bool { return strings.Contains(text[strings.LastIndex(text, "@")+1:], ",") }
	places := slices.Concat(o.given.texts("start"), o.given.texts("label"))
	return o.given.has("y") || slices.ContainsFunc(places, isPair)
}

func (o *overrides) withSettings(s loaded.Scene) (loaded.Scene, error) {
	for _, flag := range []string{"y", "y-label"} {
		if s.Surface.OneVariable() && o.given.has(flag) {
			return s, fmt.Errorf("--%s is for a second variable, and a curve has one; --z and --z-label are for "+
				"its height, and --formula 'f(x, y) = …' makes a surface", flag)
		}
	}
	// A view shows the whole plot, and so comes before the settings that zoom in.
	if o.given.has("view") {
		s.Camera = o.camera
	}
	// A scene names no shader, since which ones work depends on the machine.
	for _, backend := range o.given.texts("backend") {
		s.Surface.Backend = ""
		if strings.EqualFold(backend, string(source.CPU)) {
			s.Surface.Backend = scene.BackendCPU
		}
	}
	for _, setting := range o.settings {
		texts := o.given.texts(setting.Flag)
		if texts == nil || setting.Group == scene.GroupModel {
			continue
		}
		if err := setting.Set(&s.Scene, texts...); err != nil {
			return s, blaming("--"+setting.Flag, err)
		}
	}
	return s, nil
}

func (o *overrides) withPaths(s, original loaded.Scene) (loaded.Scene, error) {
	newFormula := o.given.has("formula")
	if newFormula && o.paths.starts == nil {
		s, _ = edit.DropLostStarts(s)
	}
	s, err := o.paths.race(s)
	if err != nil {
		return s, err
	}
	if newFormula {
		s = edit.RefitRates(s, original)
	}
	return o.paths.tune(s)
}

// check applies the rules between two values of the scene, and names the flag that has most likely broken one.
func (o *overrides) check(s loaded.Scene) error {
	if reason := s.Traits().NoArrows; reason != "" && o.given.has("arrows") && s.Picture.HasArrows() {
		return errors.New("--arrows: " + strings.ToLower(reason))
	}
	return cmp.Or(
		checkTrainingFlags(s, o.given),
		blaming("--follow", s.Camera.CheckRide()),
		blaming("--size", s.Picture.CheckPage()),
		blaming("--start and --optimizer", s.CheckTrainable()),
		blaming("--step", s.CheckStep()),
		blaming("--path", s.CheckSelected()),
		blaming("--label", s.Picture.CheckLabels(s.Surface)),
		blaming("--steps", scene.CheckEffort(len(s.Paths), s.Training.Steps)),
		blaming("--pattern", s.CheckPattern()),
		blaming(o.penaltyFlag(), s.CheckPenalty()),
		blaming("--inputs", s.CheckInputs()),
		blaming("--chain", s.CheckChain()),
		blaming("--unit", s.CheckUnit()),
		blaming("--panel", s.CheckPanel()),
		blaming(sectionFlag(s), s.CheckSection()),
	)
}

func sectionFlag(s loaded.Scene) string {
	if s.Picture.HasAlong() {
		return "--along"
	}
	return "--panel"
}
