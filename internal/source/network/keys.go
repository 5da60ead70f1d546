package network

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"errorscape/internal/plural"
	"errorscape/internal/scene"
	"errorscape/nn"
)

// Complete checks the network, and gives a scene that says nothing of its surface a plane through two of its weights.
func (d *Definition) Complete() (scene.Scene, error) {
	done := *d
	done.Network.Loss = cmp.Or(done.Network.Loss, nn.SSE().Name)
	if err := check(done.Network); err != nil {
		return done.Scene, err
	}
	x, y := done.defaultPlane()
	done.Surface.X.Parameter = cmp.Or(done.Surface.X.Parameter, scene.ParameterName(x))
	done.Surface.Y.Parameter = cmp.Or(done.Surface.Y.Parameter, scene.ParameterName(y))
	if done.Paths == nil {
		done.Paths = scene.Paths{{}}
	}
	_, frozenErr := done.Frozen()
	return done.Scene, cmp.Or(done.Parameters().CheckPlane(), scene.At("training.frozen", frozenErr))
}

// defaultPlane returns the first weight of the first layer and of the last. It swaps them if the scene has one of
// them on the other axis.
func (d *Definition) defaultPlane() (x, y nn.Parameter) {
	names := d.Parameters()
	switch layers := len(names.Network.Layers); {
	case layers > 1:
		y.Layer = layers - 1
	case names.Network.Inputs > 1:
		y.Input = 1
	default:
		y.Input = nn.Bias
	}
	has := func(axis scene.Axis, wanted nn.Parameter) bool {
		found, err := names.Find(axis.Parameter)
		return err == nil && found == wanted
	}
	if has(d.Surface.X, y) || has(d.Surface.Y, x) {
		return y, x
	}
	return x, y
}

func check(n scene.Network) error {
	if len(n.Layers) == 0 {
		return errors.New("the network has no layers; " +
			"add a [[network.layer]] with weights and an activation, or a formula under [surface]")
	}
	if len(n.Patterns) == 0 {
		return errors.New("the network has nothing to learn; add a [[network.pattern]] with an input and a target")
	}
	for l, layer := range n.Layers {
		if len(layer.Weights) == 0 || len(layer.Weights[0]) == 0 {
			err := scene.At("weights", errors.New("expected a row of numbers for each unit"))
			return scene.AtItem("network.layer", l, err)
		}
	}
	shape := n.Architecture()
	if err := checkSize(shape); err != nil {
		return err
	}
	why := "as many as row 1 has"
	for l, layer := range n.Layers {
		if err := checkLayer(layer, shape.FanIn(l), why); err != nil {
			return scene.AtItem("network.layer", l, err)
		}
		why = "one for each unit of the layer before"
	}
	for p, pattern := range n.Patterns {
		if err := checkPattern(pattern, shape); err != nil {
			return scene.AtItem("network.pattern", p, err)
		}
	}
	return cmp.Or(
		checkLoss(n),
		scene.At("network.inputs", checkNames(n.Inputs, shape.Inputs)),
		scene.At("network.outcomes", checkNames(n.Outcomes, max(2, shape.Outputs()))),
	)
}

func checkSize(shape nn.Network) error {
	if shape.Size() > scene.MaxParameters {
		return fmt.Errorf("the network has %d parameters; the limit is %d", shape.Size(), scene.MaxParameters)
	}
	return nil
}

// checkLayer accepts rows of fanIn weights. why explains that number.
func checkLayer(l scene.Layer, fanIn int, why string) error {
	for r, row := range l.Weights {
		if err := scene.CheckNumbers(row, fanIn, why); err != nil {
			return scene.AtItem("weights", r, err)
		}
	}
	if l.Biases != nil {
		if err := scene.CheckNumbers(l.Biases, len(l.Weights), "one for each row of weights"); err != nil {
			return scene.At("biases", err)
		}
	}
	_, err := scene.ActivationNamed(l.Activation)
	return cmp.Or(scene.At("activation", err), scene.At("units", checkNames(l.Units, len(l.Weights))))
}

func checkPattern(p scene.Pattern, shape nn.Network) error {
	inputErr := scene.CheckNumbers(p.Input, shape.Inputs, "as many as a row of the first layer's weights has")
	targetErr := scene.CheckNumbers(p.Target, shape.Outputs(), "one for each unit of the last layer")
	return cmp.Or(scene.At("input", inputErr), scene.At("target", targetErr))
}

// checkLoss accepts a loss that suits the last layer and the targets.
func checkLoss(n scene.Network) error {
	loss, err := scene.LossNamed(n.Loss)
	if err != nil {
		return scene.At("network.loss", err)
	}
	last := n.Layers[len(n.Layers)-1]
	if loss.Softmax && len(last.Weights) == 1 {
		return scene.At("network.loss", fmt.Errorf("%s needs an output for each class; with one sigmoid output use %s",
			loss.Name, nn.BinaryCrossEntropy().Name))
	}
	for p, pattern := range n.Patterns {
		if err := checkTargets(loss, pattern.Target); err != nil {
			return scene.AtItem("network.pattern", p, scene.At("target", err))
		}
	}
	if loss.SkipsSigmoid && last.Activation != nn.Sigmoid().Name {
		return scene.At("network.loss", fmt.Errorf("%s needs a sigmoid in the last layer", loss.Name))
	}
	return nil
}

func checkTargets(loss nn.Loss, targets []float64) error {
	if loss.SkipsSigmoid && (slices.Min(targets) < 0 || slices.Max(targets) > 1) {
		return fmt.Errorf("%s needs targets from 0 to 1; found %v", loss.Name, targets)
	}
	total := 0.0
	for _, target := range targets {
		total += target
	}
	if loss.Softmax && (slices.Min(targets) < 0 || math.Abs(total-1) > 1e-9) {
		return fmt.Errorf("%s needs probabilities that add up to 1, such as [0, 1, 0]; found %v", loss.Name, targets)
	}
	return nil
}

func checkNames(names []string, want int) error {
	if len(names) != 0 && len(names) != want {
		return fmt.Errorf("expected %s, found %d", plural.Count(want, "name"), len(names))
	}
	return scene.CheckText(names...)
}
