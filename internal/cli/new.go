package cli

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/export"
	"errorscape/internal/scene"
	"errorscape/internal/teach/exercise"
	"errorscape/nn"
)

func newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new SIZES",
		Short: "Print a commented scene for a network such as 2-2-1",
		Example: `  errorscape new 2-2-1 -o example.toml
  errorscape new 2-2-1 --seed 7 --activation relu -o homework-7.toml`,
		Args: atMost(1),
	}
	c := newCall(cmd, scene.InNew)
	c.allowOutput([]export.Format{{Extension: ".toml"}})
	chosen := exampleFlags{given: c.given, hidden: nn.Sigmoid(), last: nn.Sigmoid(), loss: nn.HalfSSE()}
	c.define(chosen.flags()...)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		example, err := chosen.example(strings.Join(args, ""))
		if err != nil {
			return scene.Invalid(blaming("new", err))
		}
		text, err := example.Template()
		if err != nil {
			return err
		}
		return c.writeTemplate([]byte(text))
	}
	return cmd
}

// exampleFlags say what new prints.
type exampleFlags struct {
	given        *arguments
	seed         int
	hidden, last nn.Activation
	loss         nn.Loss
}

func (e *exampleFlags) flags() []flag {
	const shapes = "shapes a new network"
	var activations, losses []string
	for _, activation := range nn.Activations() {
		activations = append(activations, activation.Name)
	}
	for _, loss := range nn.Losses() {
		losses = append(losses, loss.Name)
	}
	return []flag{{
		name: "seed", form: "N", help: "make variant N of an exercise, with numbers that can be worked by hand",
		does: "chooses an exercise's numbers", parse: parseWholeNumber(&e.seed, 0, math.MaxInt32),
	}, {
		name: "activation", form: "NAME", choices: activations, preset: e.hidden.Name,
		help: "of the hidden layers: " + scene.Listed(activations, "or"),
		does: shapes, parse: parseNamed(&e.hidden, scene.ActivationNamed),
	}, {
		name: "last-activation", form: "NAME", choices: activations,
		help: "of the output layer (default: sigmoid, or linear for cross-entropy)",
		does: shapes, parse: parseNamed(&e.last, scene.ActivationNamed),
	}, {
		name: "loss", form: "NAME", choices: losses, preset: e.loss.Name, help: scene.Listed(losses, "or"),
		does: shapes, parse: parseNamed(&e.loss, scene.LossNamed),
	}}
}

func parseNamed[Row nn.Activation | nn.Loss](into *Row, find func(string) (Row, error)) func(string) error {
	return func(text string) (err error) {
		*into, err = find(strings.ToLower(text))
		return err
	}
}

func (e *exampleFlags) example(sizes string) (scene.Example, error) {
	example, err := scene.NewExample(sizes)
	if err != nil {
		return example, err
	}
	if err := e.check(example.Task.Network); err != nil {
		return example, err
	}
	layers := example.Task.Network.Layers
	for l := range layers {
		layers[l].Activation = e.hidden
	}
	layers[len(layers)-1].Activation = e.last
	if e.loss.Softmax && !e.given.has("last-activation") {
		layers[len(layers)-1].Activation = nn.Linear()
	}
	example.Task.Loss = e.loss
	if e.given.has("seed") {
		return exercise.Variant(example.Task.Network, e.loss, e.seed)
	}
	return example, nil
}

func (e *exampleFlags) check(network nn.Network) error {
	switch {
	case len(network.Layers) == 1 && e.given.has("activation"):
		return errors.New("--activation is for hidden layers, and this network has none; use --last-activation")
	case e.loss.Softmax && network.Outputs() == 1:
		const form = "--loss %s needs an output for each class; with one output use %s"
		return fmt.Errorf(form, e.loss.Name, nn.BinaryCrossEntropy().Name)
	case e.loss.SkipsSigmoid && !e.last.IsSigmoid():
		return fmt.Errorf("--loss %s needs a sigmoid in the last layer; leave out --last-activation", e.loss.Name)
	}
	return nil
}
