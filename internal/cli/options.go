package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/canvas"
	"errorscape/internal/heights"
	"errorscape/internal/scene"
	"errorscape/internal/store"
	"errorscape/internal/window"
	"errorscape/nn"
)

const defaultSource = "1-1-1"

// options is the flags that every command with a SOURCE shares.
type options struct {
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
	// camera shows the whole plot, and so is applied before the flags that zoom in.
	camera     *scene.Camera
	model      modelFlags
	formula    *string
	starts     []scene.Path
	optimizers []nn.Optimizer
	// race says that all of them were asked for in one word.
	race bool
	// knobs has the hyperparameters by their keys, sets the arguments of --set, and plane that of --plane.
	knobs map[string]float64
	sets  []string
	plane string
	// edits are the other flags' changes to the scene, which has yet to be read when they are parsed.
	edits []func(*scene.Scene)
}

// withSource gives a command a SOURCE, the flags that override it, and the work to do with the result.
func withSource(cmd *cobra.Command, source string, run func(scene.Scene, *options) error) *cobra.Command {
	o := &options{backend: heights.Auto, knobs: map[string]float64{}, given: cmd.Flags().Changed}
	o.fonts, _ = canvas.NewFonts(nil) // which need no check
	o.addFlags(flags{cmd})
	complete(cmd)
	cmd.Args = cobra.ArbitraryArgs
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		args = o.model.takeCheckpoints(args)
		if err := atMost(1)(cmd, args); err != nil {
			return err
		}
		if o.sourced = len(args) > 0; o.given(window.ChildFlag) {
			o.source.Scene, err = sceneFromWindow(cmd.InOrStdin())
		} else {
			o.source, err = store.Open(append(args, source)[0])
		}
		if err != nil {
			return scene.Invalid(err)
		}
		s, err := o.override(o.source.Scene)
		if errors.Is(err, store.ErrMissing) && o.source.Path != "" && !o.source.IsSceneFile() {
			err = fmt.Errorf("%w; a PNG looks for its files beside itself, so put them there, or name a model's with --data and --model", err)
		}
		if err != nil {
			return scene.Invalid(err)
		}
		if o.model.Data != "" && (!o.source.IsSceneFile() || !o.source.Scene.HasModel()) { // so that saving replaces no other scene
			o.source = store.Source{Name: strings.TrimSuffix(filepath.Base(s.DataName()), filepath.Ext(s.DataName())) + "-" + s.Shape(), Scene: s}
		}
		if !o.given(window.ChildFlag) {
			reportAssumptions(cmd, s)
		}
		if s.Surface.Backend == scene.BackendCPU {
			o.backend = heights.CPU
		}
		return run(s, o)
	}
	return cmd
}

// override applies the flags to a source's scene.
func (o *options) override(s scene.Scene) (_ scene.Scene, err error) {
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
	s = o.withMoment(s, source)
	return s, cmp.Or(
		o.checkTraining(s),
		blaming("--step", s.CheckStep()),
		blaming("--path", s.CheckSelected()),
		blaming("--label", s.CheckLabels()),
		blaming("--start and --steps", scene.CheckEffort(len(s.Paths), s.Training.Steps)),
		blaming("--pattern", s.CheckPattern()),
		blaming("--panel", s.CheckPanel()),
	)
}

func (o *options) withPaths(s scene.Scene) (scene.Scene, error) {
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

func (o *options) withKnobs(s scene.Scene) (_ scene.Scene, err error) {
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

func blaming(flag string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", flag, err)
}
