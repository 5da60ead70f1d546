package cli

import (
	"cmp"
	"fmt"
	"image"

	"github.com/spf13/cobra"

	"errorscape/internal/heights"
	"errorscape/internal/scene"
	"errorscape/nn"
)

const (
	defaultSource = "1-1-1"
	stillSize     = "1920x1080"
	windowSize    = "1280x720"
)

// options is the flags that every command with a SOURCE shares.
type options struct {
	source     string
	backend    heights.Backend
	size       image.Point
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
func withSource(cmd *cobra.Command, source, size string, run func(scene.Scene, *options) error) *cobra.Command {
	o := &options{backend: heights.Auto, knobs: map[string]float64{}}
	o.addFlags(flags{cmd}, size)
	cmd.Args = atMost(1)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		o.source = append(args, source)[0]
		s, err := o.scene()
		if err != nil {
			return scene.Invalid(err)
		}
		return run(s, o)
	}
	return cmd
}

// scene reads the source and applies the flags.
func (o *options) scene() (scene.Scene, error) {
	s, err := scene.Load(o.source)
	if err != nil {
		return s, err
	}
	source := s
	if o.formula != nil {
		if s, err = s.WithFormula(*o.formula); err != nil {
			return s, fmt.Errorf("--formula: %w%s", err, pointing(*o.formula, err))
		}
	}
	if s, err = withPlane(s, o.plane); err != nil {
		return s, fmt.Errorf("--plane: %w", err)
	}
	if s, err = withNumbers(s, o.sets); err != nil {
		return s, fmt.Errorf("--set: %w", err)
	}
	if !s.HasNetwork() && s.Unset() != nil {
		return s, fmt.Errorf("--formula: %s needs a value; add --set %[1]s=1", s.Unset()[0])
	}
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
	return s, cmp.Or(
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
