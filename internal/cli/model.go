package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/maruel/natural"

	"errorscape/assets"
	"errorscape/internal/app"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/model"
)

// modelFlags is those that say what to make of files, and so are applied before the files are read.
type modelFlags struct {
	scene.Model
	table scene.Table
	// height is a model's, or a stored grid's metric.
	height string
	// gridFile takes the place of a scene's stored grid.
	gridFile string
	// names lists the flags that were given.
	names []string
}

func (o *options) addModelFlags(f flags) {
	m := &o.model
	add := func(name, form, usage string, set func(text string) error) {
		f.add(name, form, "", usage, func(text string) error {
			m.names = append(m.names, name)
			if strings.TrimSpace(text) == "" {
				return errors.New("expected " + form)
			}
			return set(text)
		})
	}
	word := func(value *string) func(string) error {
		return func(text string) error {
			*value = text
			return nil
		}
	}
	choice := func(value *string, check func(string) error) func(string) error {
		return func(text string) error {
			*value = strings.ReplaceAll(strings.ToLower(text), "_", "-")
			return check(*value)
		}
	}
	list := func(values *[]string) func(string) error {
		return func(text string) error {
			*values = append(*values, text)
			return nil
		}
	}
	add("data", "FILE", "a CSV or an .npz to learn from, or iris; alone, it trains a new network", word(&m.Data))
	add("target", "COLUMN", "the column to predict, by name or number (default: the last); repeatable", list(&m.Target))
	add("ignore", "COLUMN", "a column that is no feature; repeatable", list(&m.Ignore))
	add("keep", "COLUMN", "a feature that looks like an identifier; repeatable", list(&m.Keep))
	add("decimal", "point|comma", "a table's decimal mark; the other one parts thousands",
		choice(&m.table.Decimal, scene.CheckDecimal))
	add("header", "yes|no", "whether a table's first row names its columns", choice(&m.table.Header, scene.CheckHeader))
	f.Flags().BoolFunc("standardise", "give the features mean 0 and deviation 1 (default: unless with --model)",
		func(text string) error {
			on, err := strconv.ParseBool(text)
			m.names, m.Standardise = append(m.names, "standardise"), &on
			return err
		})
	add("hidden", "SIZES", "the hidden layers of a new network, such as 32,16 (default 16)", m.setHidden)
	add("model", "FILE", "weights as .pt, .safetensors or .npz; each folder or pattern is a run; repeatable",
		list(&m.Weights))
	add("activation", "NAME", "between the layers: relu, tanh, sigmoid, gelu, leaky-relu or linear",
		choice(&m.Activation, scene.CheckActivation))
	add("last-activation", "NAME", "after the last layer, if there is one",
		choice(&m.LastActivation, scene.CheckActivation))
	add("loss", "NAME", "cross-entropy, binary-cross-entropy, mse, sse or half-sse (default: to suit the target)",
		choice(&m.Loss, scene.CheckLoss))
	add("expect-loss", "VALUE", "refuse a --model whose loss on the data is not this, to the digits given",
		func(text string) error { return m.ExpectLoss.UnmarshalText([]byte(text)) })
	add("directions", "random|pca|FILE", "the plane through the model (default: pca for a run, else random)",
		m.setDirections)
	add("height", "NAME", "what the surface measures: a model's loss or error, or a metric of a stored grid",
		word(&m.height))
	add("grid-file", "FILE", "a stored grid to draw in place of the one that SOURCE names", word(&m.gridFile))
}

func (m *modelFlags) setDirections(text string) error {
	m.Directions = strings.ToLower(text)
	if m.DirectionsFile() != "" {
		m.Directions = text
	}
	return nil
}

func (m *modelFlags) setHidden(text string) error {
	if m.Hidden = wholeNumbers(strings.NewReplacer(",", "x", "-", "x").Replace(strings.Trim(text, "[]()"))); m.Hidden == nil {
		return scene.CheckHidden([]int{-1})
	}
	return scene.CheckHidden(m.Hidden)
}

// takeCheckpoints takes the arguments into which a shell has expanded patterns after --model, and returns the others.
func (m *modelFlags) takeCheckpoints(args []string) (others []string) {
	names := slices.Clone(m.Weights)
	for _, arg := range args {
		isScene := arg == store.LastName || slices.Contains(assets.SceneNames(), arg)
		if m.Weights != nil && (store.IsTensors(arg) || store.IsFolder(arg) && !isScene) {
			names = append(names, arg)
		} else {
			others = append(others, arg)
		}
	}
	switch {
	case len(others) == len(args):
	case slices.ContainsFunc(names, store.IsTensors):
		m.Weights, m.Runs = nil, store.SortIntoRuns(names)
	default:
		m.Weights = slices.SortedFunc(slices.Values(names), natural.Compare) // a shell puts 10 before 2
	}
	return others
}

// explainChange says how to draw a file that is not the one that a picture's scene has the fingerprint of.
func (o *options) explainChange(changed *store.ChangedError) error {
	if o.given(app.ChildFlag) {
		return fmt.Errorf("%s has changed since it was read; open the scene again", changed.File)
	}
	return changed
}

// withFiles applies the flags for a model, and reads the files that the scene then names.
func (o *options) withFiles(s loaded.Scene) (_ loaded.Scene, err error) {
	switch {
	case o.model.names != nil && o.formula != nil:
		return s, fmt.Errorf("--formula and --%s are for different surfaces; leave one out", o.model.names[0])
	case o.model.Directions != "" && o.plane != "":
		return s, errors.New("--directions and --plane each choose the plane; leave one out")
	}
	fresh := !s.HasModel()
	if s, err = o.model.apply(s, o.sourced); err != nil {
		return s, err
	}
	if s, err = store.Read(s); err != nil || !s.HasModel() {
		return s, err
	}
	// A run's loss falls so far that most of a linear scale would be empty.
	if fresh && s.HasRun() && s.Model.Height != scene.HeightError {
		s.Surface.Z.Scale = scene.ScaleLog
	}
	return s, blaming("--height", s.CheckHeight())
}

// checkTraining refuses the flags of a path where files give the surface, and nothing is trained on it.
func (o *options) checkTraining(s loaded.Scene) error {
	if o.given("arrows") && s.HasModel() && s.Picture.HasArrows() {
		return errors.New("--arrows: " + strings.ToLower(scene.NoArrows))
	}
	names := []string{"steps"}
	for _, knob := range scene.Knobs() {
		if knob.Key != scene.SeedKey || !s.HasModel() {
			names = append(names, flagName(knob))
		}
	}
	if given := givenAmong(o, names...); given != nil && s.HasFiles() && len(s.Trained()) == 0 && !s.Picture.Basins {
		return fmt.Errorf("%s is for a path that is trained here, and there is none; add one with --optimizer or --start", given[0])
	}
	return nil
}

// apply changes a scene's grid or model, or makes a scene for a new model. Its files are yet to be read.
func (m *modelFlags) apply(s loaded.Scene, sourced bool) (_ loaded.Scene, err error) {
	forGrids := func(name string) bool {
		return slices.Contains([]string{"decimal", "header", "height", "grid-file"}, name)
	}
	ofModels := slices.DeleteFunc(slices.Clone(m.names), forGrids)
	switch {
	case m.names == nil:
		return s, nil
	case len(ofModels) == 0 && s.Kind() == scene.OfGrid:
		s, err = m.applyToGrid(s)
	case m.gridFile != "" && len(ofModels) > 0:
		return s, fmt.Errorf("--grid-file and --%s are for different surfaces; leave one out", ofModels[0])
	case m.gridFile != "":
		return s, errors.New("--grid-file replaces the grid of a PNG or a scene; give a grid alone as the SOURCE")
	case len(ofModels) == 0 && !s.HasModel():
		return s, fmt.Errorf("--%s is for a model with --data, or for a stored grid", m.names[0])
	case m.Data == "" && !s.HasModel():
		return s, fmt.Errorf("--%s is for a model; add --data with its CSV", ofModels[0])
	default:
		s, err = m.applyToModel(s, sourced)
	}
	s.Table.Decimal, s.Table.Header = cmp.Or(m.table.Decimal, s.Table.Decimal), cmp.Or(m.table.Header, s.Table.Header)
	return s, err
}

func (m *modelFlags) applyToGrid(s loaded.Scene) (loaded.Scene, error) {
	s.Surface.Height = cmp.Or(m.height, s.Surface.Height)
	if m.gridFile == "" {
		return s, nil
	}
	here, err := store.Folder(".")
	given := loaded.Scene{Surface: scene.Surface{File: m.gridFile}, Files: scene.Files{Folder: here}}
	if filepath.Base(m.gridFile) != filepath.Base(s.Surface.File) {
		s.Table = scene.Table{}
	}
	s.Surface.File, s.Fingerprints.Grid = given.MovedTo(s.Files.Folder).Surface.File, ""
	return s, err
}

// withoutFingerprints lets the files that flags name be whatever they are.
func withoutFingerprints(f scene.Fingerprints, given scene.Model) scene.Fingerprints {
	if given.Data != "" {
		f.Data = ""
	}
	if given.Directions != "" {
		f.Directions = ""
	}
	if given.HasWeights() || given.Hidden != nil {
		f.Weights = nil
	}
	return f
}

func (m *modelFlags) applyToModel(s loaded.Scene, sourced bool) (loaded.Scene, error) {
	m.Height = strings.ToLower(m.height)
	heightErr := scene.CheckChoice(cmp.Or(m.Height, scene.HeightLoss), scene.HeightLoss, scene.HeightError)
	switch {
	case heightErr != nil:
		return s, blaming("--height", heightErr)
	case m.HasWeights() && m.Hidden != nil:
		return s, errors.New("--hidden is for a new network, and --model has its own sizes; leave one out")
	case s.HasModel():
	case sourced:
		s = loaded.ForFiles(s.Picture)
	default:
		s = loaded.ForFiles(scene.Picture{})
	}
	here, err := store.Folder(".")
	s.Files.Folder = cmp.Or(s.Files.Folder, here)
	given, own := loaded.Scene{Model: m.Model, Files: scene.Files{Folder: here}}.MovedTo(s.Files.Folder).Model, &s.Model
	if given.Data != "" && filepath.Base(given.Data) != filepath.Base(own.Data) {
		s.Table = scene.Table{}
	}
	if given.Directions != "" && filepath.Base(given.Directions) != filepath.Base(own.Directions) {
		s = s.WithDirections(given.Directions)
	}
	wasNew := own.Data != "" && !own.HasWeights()
	isNew := given.Hidden != nil || !own.HasWeights() && !given.HasWeights()
	if isNew || given.HasWeights() {
		own.Weights, own.Runs = nil, nil
	}
	s.Fingerprints = withoutFingerprints(s.Fingerprints, given)
	switch {
	case isNew && !wasNew:
		own.Standardise, own.ExpectLoss, s.Paths = nil, model.ExpectedLoss{}, []scene.Path{{}}
	case wasNew && !isNew: // whose activation is never to be guessed
		own.Hidden, own.Standardise, own.Activation, s.Paths = nil, nil, "", nil
	}
	s.Model = loaded.Scene{Model: *own}.Merged(loaded.Scene{}, loaded.Scene{Model: given}).Model
	if !s.Model.HasWeights() && m.ExpectLoss.Text != "" {
		return s, errors.New("--expect-loss checks a model's own weights; add them with --model")
	}
	return s, err
}
