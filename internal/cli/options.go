package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/app"
	"errorscape/internal/canvas"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/nn"
)

const defaultSource = "1-1-1"

// options is the flags of a command that has a SOURCE.
type options struct {
	command commands
	// output is nil unless the command has -o.
	output  *output
	reel    reelFlags
	handout handoutFlags
	// stage, unless it is nil, suits the scene to what the command makes of it.
	stage func(loaded.Scene) (loaded.Scene, error)

	source store.Source
	// sourced says that the command named it.
	sourced bool
	// given reports whether a flag was.
	given    func(flag string) bool
	backend  heights.Backend
	fonts    *canvas.Fonts
	fontPath string
	// size is zero unless it was given, and stop counts from 1.
	size   image.Point
	stop   int
	labels []scene.Label
	title  *string
	// parts has those of --show under true, and those of --hide under false.
	parts map[bool][]string
	// camera shows the whole plot, and so is applied before the flags that zoom in.
	camera     *scene.Camera
	model      modelFlags
	formula    *string
	starts     []scene.Path
	optimizers []nn.Optimizer
	// race says that all of them were asked for in one word.
	race bool
	// rates has those of --lr, and setRates those of --set rate=.
	rates, setRates []float64
	// knobs has the other hyperparameters by their keys, sets the other arguments of --set, and plane that of --plane.
	knobs map[string]float64
	sets  []string
	plane string
	// edits are the other flags' changes to the scene, which has yet to be read when they are parsed.
	edits []func(*loaded.Scene)
}

func newOptions(command commands) *options {
	o := &options{command: command, backend: heights.Auto, knobs: map[string]float64{}, parts: map[bool][]string{}}
	o.fonts, _ = canvas.NewFonts(nil) // which need no check
	return o
}

// withSource gives a command a SOURCE, the flags that override it, and the work to do with the result.
func (o *options) withSource(cmd *cobra.Command, usual string, run func(loaded.Scene) error) *cobra.Command {
	o.addFlags(flags{cmd})
	keepActing(cmd, o.command)
	complete(cmd)
	o.given = cmd.Flags().Changed
	cmd.Args = cobra.ArbitraryArgs
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		args = o.model.takeCheckpoints(args)
		if err := atMost(1)(cmd, args); err != nil {
			return err
		}
		o.sourced = len(args) > 0
		s, err := o.open(cmd, append(args, usual)[0])
		if err != nil {
			return scene.Invalid(err)
		}
		s, err = o.settle(cmd, s)
		if err != nil {
			return scene.Invalid(err)
		}
		return run(s)
	}
	return cmd
}

// open reads the source, and applies the flags to it.
func (o *options) open(cmd *cobra.Command, name string) (s loaded.Scene, err error) {
	if o.given(app.ChildFlag) {
		o.source.Scene, err = sceneFromWindow(cmd.InOrStdin())
	} else {
		o.source, err = store.Open(name)
	}
	if err != nil {
		return s, err
	}
	s, err = o.override(o.source.Scene)
	if changed, is := errors.AsType[*store.ChangedError](err); is {
		return s, o.explainChange(changed)
	}
	if errors.Is(err, store.ErrMissing) && o.source.Path != "" && !o.source.IsSceneFile() {
		const advice = "a PNG looks for its files beside itself, so put them there, " +
			"or name a model's with --data and --model"
		return s, fmt.Errorf("%w; %s", err, advice)
	}
	if err != nil {
		return s, err
	}
	if o.output != nil && o.reads(s, o.output.path) {
		return s, fmt.Errorf("-o %s: the command reads that file; save it under another name", o.output.path)
	}
	if o.output != nil && isSameFile(o.source.Path, o.output.path) && o.source.Scene.HasMoreThanAPicture() {
		s.Picture.Embed = cmp.Or(s.Picture.Embed, scene.EmbedAll) // since that PNG may be the only copy
	}
	// A new model is a source of its own, so that saving it replaces no other scene.
	if o.model.Data != "" && (!o.source.IsSceneFile() || !o.source.Scene.HasModel()) {
		stem := strings.TrimSuffix(filepath.Base(s.DataName()), filepath.Ext(s.DataName()))
		o.source = store.Source{Name: stem + "-" + s.Shape(), Scene: s}
	}
	return s, nil
}

// reads reports whether a file is one of the command's inputs. A PNG may be rendered again in its own place,
// since the new one holds its scene.
func (o *options) reads(s loaded.Scene, path string) bool {
	redrawn := o.command == inRender && !o.source.IsSceneFile()
	return store.Names(s, path) || !redrawn && isSameFile(o.source.Path, path)
}

// settle readies a scene for the command, and refuses the flags that would do nothing to its outcome.
func (o *options) settle(cmd *cobra.Command, s loaded.Scene) (_ loaded.Scene, err error) {
	if o.stage != nil {
		s, err = o.stage(s)
		if err != nil {
			return s, err
		}
	}
	// The window keeps a built-in's untrue words out of sight, since an edit may make them true again.
	if o.command != inWindow {
		s = s.Truthful()
	}
	// The window passes on its own flags, whatever it exports.
	if !o.given(app.ChildFlag) {
		if err := refuseIdle(cmd, outcome{options: o, scene: s}); err != nil {
			return s, err
		}
		reportAssumptions(cmd, s)
		noteUnusedActivation(cmd, s, o)
	}
	if s.Surface.Backend == scene.BackendCPU {
		o.backend = heights.CPU
	}
	return s, nil
}

// override applies the flags to a source's scene.
func (o *options) override(s loaded.Scene) (_ loaded.Scene, err error) {
	if s, err = o.withFiles(s); err != nil {
		return s, err
	}
	if o.stop > len(s.Tour) {
		return s, fmt.Errorf("--stop: the tour has %d stops; found %d", len(s.Tour), o.stop)
	} else if o.stop > 0 {
		s = s.At(s.Tour[o.stop-1])
	}
	source := s
	if o.formula != nil {
		if s, err = s.WithFormula(*o.formula); err != nil {
			return s, fmt.Errorf("--formula: %w%s", err, pointing(*o.formula, err))
		}
	}
	if o.plane != "" {
		if s, err = s.WithNamedPlane(o.plane); err != nil {
			return s, fmt.Errorf("--plane: %w", err)
		}
	}
	if s, err = withNumbers(s, o.sets); err != nil {
		return s, fmt.Errorf("--set: %w", err)
	}
	if s.HasFormula() && s.Unset() != nil {
		return s, fmt.Errorf("--formula: %s needs a value; add --set %[1]s=1", s.Unset()[0])
	}
	s.Camera = *cmp.Or(o.camera, &s.Camera)
	for _, edit := range o.edits {
		edit(&s)
	}
	if s, err = o.withPaths(s); err != nil {
		return s, err
	}
	if o.formula != nil {
		s = s.Refitted(source)
	}
	if s, err = o.withKnobs(s); err != nil {
		return s, err
	}
	s, err = o.withRates(s)
	if err != nil {
		return s, err
	}
	s = o.withMoment(s, source)
	return s, cmp.Or(
		o.checkTraining(s),
		blaming("--step", s.CheckStep()),
		blaming("--path", s.CheckSelected()),
		blaming("--label", s.CheckLabels()),
		blaming("--steps", scene.CheckEffort(len(s.Paths), s.Training.Steps)),
		blaming("--pattern", s.CheckPattern()),
		blaming("--panel", s.CheckPanel()),
	)
}

func (o *options) withPaths(s loaded.Scene) (loaded.Scene, error) {
	if o.formula != nil && o.starts == nil {
		s, _ = s.WithoutLostStarts()
	}
	if starts := o.starts; starts != nil || o.optimizers != nil {
		if starts == nil {
			starts = s.Starts()
		}
		if o.starts == nil && o.race { // a race is from one start
			starts = starts[:min(len(starts), 1)]
		}
		if err := scene.CheckEffort(len(starts)*max(len(o.optimizers), 1), 0); err != nil {
			return s, fmt.Errorf("--start and --optimizer: %w", err)
		}
		s = s.Racing(starts, o.optimizers)
	}
	return s, nil
}

func (o *options) withKnobs(s loaded.Scene) (_ loaded.Scene, err error) {
	for _, knob := range scene.Knobs() {
		if value, given := o.knobs[knob.Key]; given {
			s, err = s.Tuned(scene.EveryPath, knob, value)
			if err = cmp.Or(err, s.CheckUse(knob, s.Paths...)); err != nil {
				return s, blaming("--"+flagName(knob), err)
			}
		}
	}
	return s, nil
}

// withRates gives every path the one rate, or makes a path of each for each of several.
func (o *options) withRates(s loaded.Scene) (loaded.Scene, error) {
	rates := slices.Concat(o.rates, o.setRates)
	switch {
	case len(rates) == 0:
		return s, nil
	case o.setRates != nil && o.rates != nil:
		return s, errors.New("--set rate= and --lr each give the rate; leave one out")
	case len(o.setRates) > 1:
		return s, errors.New("--set: rate is given twice; repeat --lr for a path at each rate")
	case len(rates) > 1 && len(s.Trained()) == 0:
		return s, errors.New("--lr " + noTrainedPath)
	}
	s = s.AtRates(rates)
	return s, blaming("--lr makes a path for each start, optimizer and rate", scene.CheckEffort(len(s.Paths), 0))
}

func blaming(flag string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", flag, err)
}
