package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"errorscape/assets"
	"errorscape/nn"
)

// at names the key that err is about.
func at(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", key, err)
}

func (n Network) check() error {
	if len(n.Layers) == 0 {
		return errors.New("the network has no layers; add a [[network.layer]] with weights and an activation")
	}
	if len(n.Patterns) == 0 {
		return errors.New("the network has nothing to learn; add a [[network.pattern]] with an input and a target")
	}
	for l, layer := range n.Layers {
		if len(layer.Weights) == 0 || len(layer.Weights[0]) == 0 {
			return fmt.Errorf("network.layer %d: weights: expected a row of numbers for each unit", l+1)
		}
	}
	shape := n.shape()
	if shape.Size() > maxParameters {
		return fmt.Errorf("the network has %d parameters; the limit is %d", shape.Size(), maxParameters)
	}
	for l, layer := range n.Layers {
		if err := layer.check(shape.FanIn(l)); err != nil {
			return fmt.Errorf("network.layer %d: %w", l+1, err)
		}
	}
	for p, pattern := range n.Patterns {
		if err := cmp.Or(
			at("input", checkNumbers(pattern.Input, shape.Inputs, "one for each input of the first layer")),
			at("target", checkNumbers(pattern.Target, shape.Outputs(), "one for each unit of the last layer")),
		); err != nil {
			return fmt.Errorf("network.pattern %d: %w", p+1, err)
		}
	}
	return cmp.Or(
		at("network.loss", n.checkLoss()),
		at("network.inputs", checkNames(n.Inputs, shape.Inputs)),
		at("network.outcomes", checkNames(n.Outcomes, 2)),
	)
}

func (n Network) checkLoss() error {
	loss, err := lossNamed(n.Loss)
	if loss.SkipsSigmoid && n.Layers[len(n.Layers)-1].Activation != nn.Sigmoid().Name {
		return fmt.Errorf("%s needs a sigmoid in the last layer", loss.Name)
	}
	if loss.Name == nn.CrossEntropy().Name {
		for p, pattern := range n.Patterns {
			total := 0.0
			for _, t := range pattern.Target {
				total += t
			}
			if slices.Min(pattern.Target) < 0 || math.Abs(total-1) > 1e-9 {
				return fmt.Errorf("%s needs targets that are probabilities and add up to 1, such as [0, 1, 0]; pattern %d has %v", loss.Name, p+1, pattern.Target)
			}
		}
	}
	return err
}

func (l Layer) check(fanIn int) error {
	for r, row := range l.Weights {
		if err := checkNumbers(row, fanIn, "one for each value that feeds the layer"); err != nil {
			return fmt.Errorf("weights, row %d: %w", r+1, err)
		}
	}
	if l.Biases != nil {
		if err := checkNumbers(l.Biases, len(l.Weights), "one for each row of weights"); err != nil {
			return at("biases", err)
		}
	}
	_, err := activationNamed(l.Activation)
	return cmp.Or(at("activation", err), at("units", checkNames(l.Units, len(l.Weights))))
}

func checkNames(names []string, want int) error {
	if len(names) != 0 && len(names) != want {
		return fmt.Errorf("expected %s, found %d", count(want, "name"), len(names))
	}
	return checkText(names...)
}

// check covers all but the network and the surface's parameters.
func (s Scene) check() error {
	for p, path := range s.Paths {
		if err := CheckStart(path.Start); err != nil {
			return fmt.Errorf("path %d: start: %w", p+1, err)
		}
	}
	_, frozenErr := s.frozen()
	return cmp.Or(
		at("title", checkText(s.Title)),
		at("description", checkText(s.Description)),
		at("training.rate", CheckRate(s.Training.Rate)),
		at("path", CheckEffort(len(s.Paths), 0)),
		at("training.steps", CheckEffort(len(s.Paths), s.Training.Steps)),
		at("training.frozen", frozenErr),
		at("surface.x.range", CheckRange(s.Surface.X.Range)),
		at("surface.y.range", CheckRange(s.Surface.Y.Range)),
		at("surface.x.label", checkText(s.Surface.X.Label)),
		at("surface.y.label", checkText(s.Surface.Y.Label)),
		at("surface.z.label", checkText(s.Surface.Z.Label)),
		at("surface.grid", CheckGrid(s.Surface.Grid)),
		s.Camera.check(),
		at("picture.theme", CheckChoice(s.Picture.Theme, ThemeLight, ThemeDark)),
		at("picture.panel", CheckChoice(cmp.Or(s.Picture.Panel, PanelNone), PanelNone, PanelCycle)),
		at("lesson.scene", CheckChoice(cmp.Or(s.Lesson.Scene, assets.SceneNames()[0]), assets.SceneNames()...)),
		at("lesson.loss_name", checkText(s.Lesson.LossName)),
	)
}

func (c Camera) check() error {
	if !(math.Abs(c.Azimuth) <= 360) {
		return errors.New("camera.azimuth: expected −360 to 360 degrees")
	}
	if !(c.Elevation >= 0 && c.Elevation <= 90) {
		return errors.New("camera.elevation: expected 0 to 90 degrees")
	}
	return nil
}
