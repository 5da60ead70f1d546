package loaded

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/scene"
	"errorscape/internal/source/formula"
	"errorscape/internal/source/formula/expr"
	"errorscape/internal/source/kind"
	"errorscape/internal/source/perceptron"
	"errorscape/internal/source/perceptron/model"
	"errorscape/internal/source/probe"
	"errorscape/internal/source/stored"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// OldFiles is what a scene's files hold.
type OldFiles struct {
	Folder     string
	Runs       []scene.Run
	Model      *model.Model
	Directions *[2][]float64
	Metrics    gridfile.Metrics
	Grid       *gridfile.Grid
}

func (s Scene) withOldFiles() Scene {
	s.Files = OldFiles{Folder: s.Folder}
	switch d := s.Definition().(type) {
	case *perceptron.Definition:
		if d.Files != nil {
			s.Files.Runs, s.Files.Model, s.Files.Directions = d.Files.Runs, d.Files.Model, d.Files.Directions
		}
	case *stored.Definition:
		if d.Files != nil {
			s.Files.Metrics, s.Files.Grid = d.Files.Metrics, d.Grid()
		}
	}
	return s
}

// Deprecated: use Traits.
func (s Scene) Kind() scene.Kind { return scene.Kind(s.Traits().Name) }

// Deprecated: use Traits.
func (s Scene) HasNetwork() bool { return s.Traits().HasLesson }

// Deprecated: use Equation.
func (s Scene) HasFormula() bool { return s.Kind() == scene.OfFormula }

// Deprecated: use Traits or Directions.
func (s Scene) HasModel() bool { return s.Traits().Seeded }

// Deprecated: use Traits.
func (s Scene) HasFiles() bool { return s.Traits().ReadsFiles }

// Deprecated: use Function.
func (s Scene) HasFunction() bool { return !s.Traits().HasPatterns }

// Deprecated: use Equation.
func (s Scene) Formula() *expr.Formula { return s.Equation().Formula() }

// Deprecated: use Equation.
func (s Scene) Unset() []string { return s.Equation().Unset() }

// Deprecated: use Numbers.
func (s Scene) Quantity(name string) (quantity.Quantity, error) { return s.Numbers().Quantity(name) }

// Deprecated: use Numbers.
func (s Scene) Balanced(c scene.Change) []scene.Change { return s.Numbers().Balanced(c) }

// Deprecated: use Directions.
func (s Scene) HasRun() bool { return s.Directions().HasRun() }

// Deprecated: use perceptron.Definition.
func (s Scene) FixedPlane() scene.FixedPlane {
	return s.Definition().(*perceptron.Definition).FixedPlane()
}

// Deprecated: use Model.DataName.
func (s Scene) DataName() string { return s.Model.DataName() }

// Deprecated: use Model.DirectionsName.
func (s Scene) DirectionsName() string { return s.Model.DirectionsName() }

// Deprecated: use Picture.CheckLabels.
func (s Scene) CheckLabels() error { return s.Picture.CheckLabels() }

// Deprecated: use WithDefaults.
func (s Scene) Suited() Scene { return s.WithDefaults() }

// Deprecated: use Paths.
func (s Scene) Trained() scene.Paths { return s.Paths.Trained() }

// Deprecated: use Paths.
func (s Scene) NumberOf(i int) int { return s.Paths.NumberOf(i) }

// Deprecated: use Paths.
func (s Scene) PathNumbered(i int) int { return s.Paths.Numbered(i) }

// Deprecated: use Paths.
func (s Scene) RunOf(i int) int { return s.Paths.RunOf(i) }

// Deprecated: use Words.
func (s Scene) Truthful() Scene { return s.Words().Truthful() }

// Deprecated: use Words.
func (s Scene) TrueTitle() string { return s.Words().Title() }

// Deprecated: use Words.
func (s Scene) TrueDescription() string { return s.Words().Description() }

// Deprecated: use Words.
func (s Scene) TrueView() scene.View { return s.Words().View() }

// Deprecated: use Words.
func (s Scene) OwnWords() []string { return s.Words().Own() }

// Deprecated: use Words.
func (s Scene) Owning(text string) Scene { return s.Words().Owning(text) }

// Deprecated: use edit.SetTitle.
func (s Scene) WithTitle(title string) Scene { return oldSetTitle(s, title) }

// Deprecated: use edit.SetLabel.
func (s Scene) WithLabel(axis int, label string) Scene { return oldSetLabel(s, axis, label) }

// Deprecated: use edit.SetPlane.
func (s Scene) WithPlane(x, y nn.Parameter) Scene { return oldSetPlane(s, x, y) }

// Deprecated: use edit.SetNamedPlane.
func (s Scene) WithNamedPlane(text string) (Scene, error) { return oldSetNamedPlane(s, text) }

// Deprecated: use edit.SetDirections.
func (s Scene) WithDirections(directions string) Scene { return oldSetDirections(s, directions) }

// Deprecated: use edit.SetMetric.
func (s Scene) WithMetric(key string) (Scene, error) { return oldSetMetric(s, key) }

// Deprecated: use edit.SetParameter.
func (s Scene) WithParameter(name string, value float64) (_ Scene, err error) {
	return oldSetParameter(s, name, value)
}

// Deprecated: use edit.SetFormula.
func (s Scene) WithFormula(text string) (Scene, error) { return oldSetFormula(s, text) }

// Deprecated: use edit.RefitRates.
func (s Scene) Refitted(old Scene) Scene { return oldRefitRates(s, old) }

// Deprecated: use edit.DropLostStarts.
func (s Scene) WithoutLostStarts() (_ Scene, moved bool) { return oldDropLostStarts(s) }

// Deprecated: use edit.SetNumbers.
func (s Scene) With(changes ...scene.Change) (_ Scene, err error) {
	return oldSetNumbers(s, changes...)
}

// Deprecated: use edit.SetNumbersFor.
func (s Scene) WithFor(path int, changes ...scene.Change) (_ Scene, err error) {
	return oldSetNumbersFor(s, path, changes...)
}

// Deprecated: use edit.SetGuestNumbers.
func (s Scene) WithForGuest(changes ...scene.Change) (Scene, error) {
	return oldSetGuestNumbers(s, changes...)
}

// Deprecated: use edit.ChangePath.
func (s Scene) WithPath(index int, change func(*scene.Path)) Scene {
	return oldChangePath(s, index, change)
}

// Deprecated: use edit.RemovePath.
func (s Scene) WithoutPath(index int) Scene { return oldRemovePath(s, index) }

// Deprecated: use edit.Tune.
func (s Scene) Tuned(index int, h scene.Hyperparameter, value float64) (Scene, error) {
	return oldTune(s, index, h, value)
}

// Deprecated: use edit.SetRate.
func (s Scene) WithRateOf(o nn.Optimizer, rate float64) Scene { return oldSetRate(s, o, rate) }

// Deprecated: use edit.MoveStart.
func (s Scene) WithStart(index int, x, y float64) (Scene, error) { return oldMoveStart(s, index, x, y) }

// Deprecated: use edit.Starts.
func (s Scene) Starts() (starts scene.Paths) { return oldStarts(s) }

// Deprecated: use edit.StartsAt.
func (s Scene) StartsAt(index int) scene.Paths { return oldStartsAt(s, index) }

// Deprecated: use edit.Race.
func (s Scene) Racing(starts scene.Paths, optimizers []nn.Optimizer) Scene {
	return oldRace(s, starts, optimizers)
}

// Deprecated: use edit.RaceRates.
func (s Scene) AtRates(rates []float64) Scene { return oldRaceRates(s, rates) }

// Deprecated: use edit.DescendAlike.
func (s Scene) DescendAlike(a, b scene.Path) bool { return oldDescendAlike(s, a, b) }

// Deprecated: use edit.RemovePaths.
func (s Scene) WithoutPaths(indices []int) Scene { return oldRemovePaths(s, indices) }

// Deprecated: use edit.DropOwnStart.
func (s Scene) WithoutOwnStart() Scene { return oldDropOwnStart(s) }

// Deprecated: use edit.DropIdleTraining.
func (s Scene) WithoutIdleTraining() Scene { return oldDropIdleTraining(s) }

// Deprecated: use edit.KeepNames.
func (s Scene) WithNamesOnly(seen func(name string) bool) Scene { return oldKeepNames(s, seen) }

// Deprecated: use Weights.
func (s Scene) Axes() (x, y int) {
	if s.Surface.X.Parameter == "" {
		return 0, 1
	}
	return s.Weights().Parameters().Axes()
}

// Deprecated: edit.SetMetric checks it.
func (s Scene) CheckHeight() error {
	_, err := s.WithFilesOf(s)
	return err
}
func oldSetTitle(s Scene, title string) Scene {
	s.Scene = s.Scene.WithTitle(title)
	return s
}
func oldSetLabel(s Scene, axis int, label string) Scene {
	switch axis {
	case 0:
		s.Surface.X.Label = label
	case 1:
		s.Surface.Y.Label = label
	default:
		s.Surface.Z.Label = cmp.Or(label, s.Definition().Defaults().HeightLabel)
	}
	return s
}
func oldSetPlane(s Scene, x, y nn.Parameter) Scene {
	oldX, oldY := s.Plane()
	if x == oldX && y == oldY && s.Surface.X.Parameter != "" {
		return s
	}
	s.Scene = s.Weights().WithPlane(x, y)
	return s.WithinPaths()
}
func oldSetNamedPlane(s Scene, text string) (Scene, error) {
	first, second, found := strings.Cut(text, ":")
	if !found {
		return s, fmt.Errorf("expected two parameters, such as W1[1,1]:b2[1]; found %q", text)
	}
	x, xErr := s.Parameter(first)
	y, yErr := s.Parameter(second)
	if err := cmp.Or(xErr, yErr); err != nil {
		return s, err
	}
	if x == y {
		return s, errors.New("name two different parameters")
	}
	return oldSetPlane(s, x, y), nil
}
func oldSetDirections(s Scene, directions string) Scene {
	s.Scene = s.Directions().WithDirections(directions)
	return s.WithinPaths()
}
func oldSetMetric(s Scene, key string) (Scene, error) {
	s.Scene = s.Metrics().WithMetric(key)
	return s.WithFilesOf(s)
}
func oldReload(s, was, now Scene) (_ Scene, fits bool) {
	s = s.MovedTo(now.Folder).Merged(was, now)
	if s.Traits().ReadsFiles {
		if !s.SameKind(now) || s.Model.DirectionsFile() != "" && !now.Directions().HasDirectionsFile() {
			return s, false
		}
		var err error
		s, err = s.InFolder(now.Folder).WithFilesOf(now)
		if err != nil {
			return s, false
		}
	}
	text, err := s.WithoutMoment().Text()
	if err != nil {
		return s, false
	}
	_, err = Parse(text)
	return s, err == nil
}
func oldSetParameter(s Scene, name string, value float64) (_ Scene, err error) {
	s.Scene, err = s.Equation().WithParameter(name, value)
	return s, err
}
func oldSetFormula(s Scene, text string) (Scene, error) {
	f, err := expr.Parse(text)
	if err != nil {
		return s, err
	}
	if err := f.CheckAxes(); err != nil {
		return s, err
	}
	old := s.Equation()
	switch {
	case old == nil:
		s = readyForFormula(s)
	case old.Formula().Axes() != f.Axes(): // the labels were for other variables
		s.Surface.X.Label, s.Surface.Y.Label = "", ""
	}
	s.Surface.Formula = text
	s.Surface.Parameters = maps.Clone(s.Surface.Parameters)
	maps.DeleteFunc(s.Surface.Parameters, func(name string, _ float64) bool {
		return !slices.Contains(f.Parameters(), name)
	})
	return s, nil
}
func readyForFormula(old Scene) Scene {
	s := old
	s.Paths = old.Paths.Trained()
	s.Surface.X = scene.Axis{Range: old.Surface.X.Range}
	s.Surface.Y = scene.Axis{Range: old.Surface.Y.Range}
	if old.Traits().ReadsFiles {
		s.Surface.X.Range, s.Surface.Y.Range = nil, nil
		s.Surface.Grid = []int{scene.DefaultGrid, scene.DefaultGrid}
		s.Training.Optimizer = scene.NameOf(old.OptimizerOf(scene.Path{}))
		s.Training.Rate = nil
		s.Training.Rates = nil
		s = oldRace(s, scene.Paths{{}}, nil)
	} else {
		s = oldChangePath(s, scene.EveryPath, func(p *scene.Path) { p.Start = old.PlaceOf(*p) })
	}
	s = oldChangePath(s, scene.EveryPath, func(p *scene.Path) {
		p.Set = nil
		p.Batch = nil
	})
	s.Training.Batch = nil
	s.Surface.Z.Scale = cmp.Or(s.Surface.Z.Scale, scene.ScaleLinear)
	s.Surface.Z.Label = ""
	s.Tour = tourWithoutLessons(s.Scene)
	if s.Title == old.Definition().Defaults().Title {
		s.Title = ""
	}
	if s.Picture.HasLesson() {
		s.Picture.Panel = scene.PanelDescent
	}
	s.Scene = formula.WithDefaultRanges(scene.WithoutSource(s.Scene))
	s, _ = s.WithContents(nil) // which cannot fail
	return s
}
func tourWithoutLessons(s scene.Scene) []scene.Stop {
	texts := scene.Scene{Tour: s.Tour}.Texts()
	isOwn := func(text string) bool { return !s.Quoted.Has(text) }
	if len(texts) > 0 && !slices.ContainsFunc(texts, isOwn) {
		return nil
	}
	tour := slices.Clone(s.Tour)
	for i := range tour {
		tour[i].LessonCycle, tour[i].LessonStep = 0, 0
		if tour[i].HasLesson() {
			tour[i].Panel = scene.PanelDescent
		}
	}
	return tour
}
func oldRefitRates(s, old Scene) Scene {
	if old.Equation() != nil {
		ratio := s.Definition().DefaultRate(nn.GD) / old.Definition().DefaultRate(nn.GD)
		if ratio > 0.45 && ratio < 3 {
			return s
		}
	}
	if !s.OptimizerOf(scene.Path{}).Info().Adaptive {
		s.Training.Rate = nil
	}
	s.Training.Rates = maps.Clone(s.Training.Rates)
	for _, o := range nn.Optimizers() {
		if !o.Info().Adaptive {
			delete(s.Training.Rates, scene.NameOf(o))
		}
	}
	return s
}
func oldDropLostStarts(s Scene) (_ Scene, moved bool) {
	height := s.Function().NewFunction()
	x, y := s.Surface.X.Range, s.Surface.Y.Range
	kept := slices.DeleteFunc(slices.Clone(s.Paths), func(path scene.Path) bool {
		p := path.Start
		return p != nil && (p[0] < x[0] || p[0] > x[1] || p[1] < y[0] || p[1] > y[1] || probe.InHole(height, p))
	})
	if len(kept) == 0 && len(s.Paths) > 0 {
		return oldRace(s, scene.Paths{{Start: s.StartOf(scene.Path{})}}, nil), true
	}
	s.Paths = kept
	return s, false
}
func oldSetNumbers(s Scene, changes ...scene.Change) (_ Scene, err error) {
	s.Scene, err = s.Numbers().WithNumbers(changes...)
	return s, err
}
func oldSetNumbersFor(s Scene, path int, changes ...scene.Change) (_ Scene, err error) {
	s.Scene, err = s.Numbers().WithNumbersFor(path, changes...)
	return s, err
}
func oldSetGuestNumbers(s Scene, changes ...scene.Change) (Scene, error) {
	numbers := s.Guest().Numbers()
	set := map[string]float64{}
	for name, value := range s.Lesson.Set {
		q, _ := numbers.Quantity(name) // which is valid
		set[scene.Name(q)] = value
	}
	for _, change := range changes {
		set[scene.Name(change.Of)] = change.Value
	}
	s.Lesson.Set = set
	_, err := s.CheckedGuest()
	return s, err
}

type oldAssignment struct {
	Name  string
	Value float64
}

func oldSetNamed(s Scene, assignments []oldAssignment) (Scene, error) {
	switch {
	case len(assignments) == 0:
		return s, nil
	case s.Numbers() != nil:
		return setNamedNumbers(s, assignments)
	case s.Equation() != nil:
		return setNamedParameters(s, assignments)
	}
	return s, fmt.Errorf("the numbers of %s are in its files, and cannot be set", s.Traits().Name)
}

func setNamedNumbers(s Scene, assignments []oldAssignment) (Scene, error) {
	var changes []scene.Change
	for _, a := range assignments {
		number, err := s.Numbers().Quantity(a.Name)
		if err != nil {
			return s, err
		}
		if slices.ContainsFunc(changes, func(c scene.Change) bool { return c.Of == number }) {
			return s, errGivenTwice(scene.Name(number))
		}
		changes = append(changes, scene.Change{Of: number, Value: a.Value})
	}
	s, err := oldSetNumbers(s, changes...)
	if err != nil {
		return s, err
	}
	return oldSetNumbersFor(s, 0, changes...)
}

func setNamedParameters(s Scene, assignments []oldAssignment) (_ Scene, err error) {
	given := s
	given.Surface.Parameters = nil
	for count, a := range assignments {
		given, err = oldSetParameter(given, a.Name, a.Value)
		if err != nil {
			return s, err
		}
		if len(given.Surface.Parameters) == count {
			return s, errGivenTwice(strings.TrimSpace(a.Name))
		}
		s, _ = oldSetParameter(s, a.Name, a.Value) // which has just worked
	}
	return s, nil
}

func errGivenTwice(name string) error { return fmt.Errorf("%s is given twice; keep one", name) }
func oldChangePath(s Scene, index int, change func(*scene.Path)) Scene {
	s.Paths = s.Paths.With(index, change)
	return s
}
func oldRemovePath(s Scene, index int) Scene {
	s.Scene = s.Scene.WithoutPath(index)
	return s
}
func oldTune(s Scene, index int, h scene.Hyperparameter, value float64) (Scene, error) {
	if index == scene.EveryPath {
		h.Put(&s.Training.Tuning, &value)
	}
	own := s.OptimizerOf(scene.Path{})
	return oldChangePath(s, index, func(p *scene.Path) {
		inherits := index == scene.EveryPath && (h.Key != scene.RateKey || s.OptimizerOf(*p) == own)
		if inherits {
			h.Put(&p.Tuning, nil)
		} else {
			h.Put(&p.Tuning, &value)
		}
	}), h.Check(value)
}
func oldSetRate(s Scene, o nn.Optimizer, rate float64) Scene {
	s.Training = s.Training.WithRate(o, s.OptimizerOf(scene.Path{}), rate)
	return s
}
func oldMoveStart(s Scene, index int, x, y float64) (Scene, error) {
	moved := s.Paths[index]
	return oldChangePath(s, scene.EveryPath, func(p *scene.Path) {
		if startTogether(s, *p, moved) {
			p.Start = []float64{x, y}
		}
	}), scene.CheckStart([]float64{x, y})
}

func startTogether(s Scene, a, b scene.Path) bool {
	d := s.Definition()
	return slices.Equal(d.StartOf(a), d.StartOf(b))
}
func oldStarts(s Scene) (starts scene.Paths) {
	trained := s.Paths.Trained()
	if len(trained) == 0 && s.Traits().ReadsFiles {
		if len(s.Paths) > 0 {
			return oldStartsAt(s, 0)
		}
		return scene.Paths{{}}
	}
	for _, path := range trained {
		if !slices.ContainsFunc(starts, func(p scene.Path) bool { return startTogether(s, p, path) }) {
			starts = append(starts, path)
		}
	}
	return starts
}
func oldStartsAt(s Scene, index int) scene.Paths {
	if files, ok := s.Definition().(kind.FileBacked); ok && s.Paths[index].Recorded {
		return scene.Paths{files.RecordedStart(s.Paths.RunOf(index))}
	}
	return s.Paths[index : index+1]
}
func oldRace(s Scene, starts scene.Paths, optimizers []nn.Optimizer) Scene {
	known := tuningsOf(s.Paths.Trained())
	s.Paths = slices.DeleteFunc(slices.Clone(s.Paths), func(p scene.Path) bool { return !p.Recorded })
	for _, start := range starts {
		tunings := known
		if optimizers != nil {
			tunings = nil
			for _, o := range optimizers {
				tunings = append(tunings, tuningFor(s, o, start, known))
			}
		}
		for _, tuning := range tunings {
			s.Paths = append(s.Paths, scene.Path{Start: start.Start, Set: start.Set, Tuning: tuning})
		}
	}
	return s
}
func tuningsOf(paths scene.Paths) (tunings []scene.Tuning) {
	if len(paths) == 0 {
		return []scene.Tuning{{}}
	}
	for _, path := range paths {
		if !slices.ContainsFunc(tunings, func(t scene.Tuning) bool { return reflect.DeepEqual(t, path.Tuning) }) {
			tunings = append(tunings, path.Tuning)
		}
	}
	return tunings
}
func tuningFor(s Scene, o nn.Optimizer, start scene.Path, known []scene.Tuning) scene.Tuning {
	for _, tuning := range append([]scene.Tuning{start.Tuning}, known...) {
		if s.OptimizerOf(scene.Path{Tuning: tuning}) == o {
			return tuning
		}
	}
	return start.Using(o).Tuning
}
func oldRaceRates(s Scene, rates []float64) Scene {
	tuned, _ := oldTune(s, scene.EveryPath, scene.HyperparameterNamed(scene.RateKey), rates[0])
	if len(rates) == 1 {
		return tuned
	}
	var paths scene.Paths
	for i, path := range tuned.Paths {
		switch {
		case path.Recorded:
			paths = append(paths, path)
		case !repeatsAtAnotherRate(s, i):
			for _, rate := range rates {
				path.Rate = &rate
				paths = append(paths, path)
			}
		}
	}
	tuned.Paths = paths
	return tuned
}
func repeatsAtAnotherRate(s Scene, index int) bool {
	path := s.Paths[index]
	return slices.ContainsFunc(s.Paths[:index], func(earlier scene.Path) bool {
		if !startTogether(s, earlier, path) || oldDescendAlike(s, earlier, path) {
			return false
		}
		earlier.Rate = new(s.DescentOf(path).Rate)
		return oldDescendAlike(s, earlier, path)
	})
}
func oldDescendAlike(s Scene, a, b scene.Path) bool {
	return a.Recorded == b.Recorded && reflect.DeepEqual(s.DescentOf(a), s.DescentOf(b))
}
func oldRemovePaths(whole Scene, indices []int) Scene {
	s := whole
	s.Paths = scene.Paths{}
	s.Picture.Path = 0
	s.Tour = nil
	for index, path := range whole.Paths {
		if slices.Contains(indices, index) {
			continue
		}
		if number := whole.Paths.NumberOf(index); number != s.Paths.NumberOf(len(s.Paths))+1 {
			path.Number = number
		}
		s.Paths = append(s.Paths, path)
		if index+1 == whole.Picture.Path {
			s.Picture.Path = len(s.Paths)
		}
	}
	return s.WithinPaths()
}
func oldDropOwnStart(s Scene) Scene {
	if s.Numbers() == nil || s.Paths.AnyFromOwnWeights() {
		return s
	}
	x, y := s.Plane()
	zero := func(p nn.Parameter) scene.Change { return scene.Change{Of: quantity.Pass{}.Parameter(p)} }
	s, _ = oldSetNumbers(s, zero(x), zero(y)) // which is valid
	return s
}
func oldDropIdleTraining(s Scene) Scene {
	s = s.WithDefaults()
	trained := s.Paths.Trained()
	rates := map[string]float64{}
	for _, o := range nn.Optimizers() {
		taught := o == nn.GD && s.Picture.HasLesson() && !s.HasGuest()
		mapped := o == s.OptimizerOf(scene.Path{}) && s.Picture.Basins
		if taught || mapped || slices.ContainsFunc(trained, func(p scene.Path) bool { return s.OptimizerOf(p) == o }) {
			rates[scene.NameOf(o)] = kind.RateOf(s.Definition(), o)
		}
	}
	s.Training.Rate = nil
	s.Training.Rates = rates
	if len(trained) == 0 && !s.Picture.Basins {
		s.Training.Tuning = scene.Tuning{Seed: s.Training.Seed}
	}
	return s
}
func oldKeepNames(s Scene, seen func(name string) bool) Scene {
	only := func(names []string, noun string) []string {
		if !slices.ContainsFunc(names, seen) {
			return nil
		}
		names = slices.Clone(names)
		for i, name := range names {
			if !seen(name) {
				names[i] = fmt.Sprintf("%s %d", noun, i+1)
			}
		}
		return names
	}
	n := &s.Network
	n.Inputs = only(n.Inputs, "input")
	n.Outcomes = only(n.Outcomes, "outcome")
	n.Layers = slices.Clone(n.Layers)
	for l := range n.Layers {
		n.Layers[l].Units = only(n.Layers[l].Units, "unit")
	}
	return s
}
