package scene

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errorscape/internal/files/gridfile"
	"errorscape/nn"
)

// completeNetwork gives a scene that says nothing of its surface a plane through its own parameters.
func (s *Scene) completeNetwork() error {
	s.Network.Loss = cmp.Or(s.Network.Loss, nn.SSE().Name)
	if err := s.Network.check(); err != nil {
		return err
	}
	s.Title = cmp.Or(s.Title, s.usualTitle())
	network, surface := s.Network.shape(), &s.Surface

	second := fmt.Sprintf("W%d[1,1]", len(network.Layers))
	switch {
	case len(network.Layers) > 1:
	case network.Inputs > 1:
		second = "W1[1,2]"
	default:
		second = "b1[1]"
	}
	first := "W1[1,1]"
	if s.same(surface.X.Parameter, second) || s.same(surface.Y.Parameter, first) {
		first, second = second, first
	}
	surface.X.Parameter, surface.Y.Parameter = cmp.Or(surface.X.Parameter, first), cmp.Or(surface.Y.Parameter, second)

	surface.Z.Label = cmp.Or(surface.Z.Label, s.usualHeightLabel())
	return s.checkPlane()
}

func (s Scene) checkPlane() error {
	surface := s.Surface
	x, xErr := s.Parameter(surface.X.Parameter)
	y, yErr := s.Parameter(surface.Y.Parameter)
	if err := cmp.Or(at("surface.x.parameter", xErr), at("surface.y.parameter", yErr)); err != nil {
		return err
	}
	if x == y {
		return at("surface", errors.New("x and y vary the same parameter; name two different ones"))
	}
	return nil
}

func (s Scene) usualTitle() string {
	switch {
	case s.HasNetwork():
		return "Error surface of a " + s.Shape() + " network"
	case s.HasFormula() || s.Unread():
		return ""
	case s.HasModel() && len(s.Shape()) > 16:
		return fmt.Sprintf("Loss landscape of a network of %d layers", len(s.shape().Layers))
	case s.HasModel():
		return "Loss landscape of a " + s.Shape() + " network"
	case !gridfile.IsLoss(s.Files.Grid.Metric()):
		first, size := utf8.DecodeRuneInString(s.Files.Grid.Metric())
		return fmt.Sprintf("%c%.150s landscape", unicode.ToTitle(first), s.Files.Grid.Metric()[size:])
	}
	return "Loss landscape"
}

func (s Scene) usualHeightLabel() string { return cmp.Or(s.Notation.Loss, "Loss") }

// WithTitle sets the title. Without words, it hides the one that the scene has.
func (s Scene) WithTitle(title string) Scene {
	if s.Picture = s.Picture.Showing(PartTitle, title != ""); title != "" {
		s.Title = title
	}
	return s.Owning(title)
}

// WithLabel names an axis: x, y or the height. Without words, it has its usual name.
func (s Scene) WithLabel(axis int, label string) Scene {
	if axis == 2 && s.HasNetwork() {
		label = cmp.Or(label, s.usualHeightLabel())
	}
	*[]*string{&s.Surface.X.Label, &s.Surface.Y.Label, &s.Surface.Z.Label}[axis] = label
	return s
}

func (s Scene) same(name, other string) bool {
	p, err := s.Parameter(name)
	return err == nil && parameterName(p) == other
}

// WithPlane shows the same paths over two other parameters, with ranges yet to be chosen.
func (s Scene) WithPlane(x, y nn.Parameter) Scene {
	oldX, oldY := s.Plane()
	if x == oldX && y == oldY && s.Surface.X.Parameter != "" {
		return s
	}
	if s.HasModel() {
		s = s.WithDirections("")
	}
	s.Paths = slices.Clone(s.Paths)
	for i, path := range s.Paths {
		if path.Start != nil {
			set := map[string]float64{}
			maps.Copy(set, path.Set)
			set[s.keyFor(set, oldX)], set[s.keyFor(set, oldY)] = path.Start[0], path.Start[1]
			s.Paths[i].Start, s.Paths[i].Set = nil, set
		}
	}
	labels := map[nn.Parameter]string{oldX: s.Surface.X.Label, oldY: s.Surface.Y.Label}
	s.Surface.X, s.Surface.Y = Axis{Parameter: parameterName(x), Label: labels[x]}, Axis{Parameter: parameterName(y), Label: labels[y]}
	return s
}

// WithNamedPlane is [Scene.WithPlane] for a text such as W1[1,1]:b2[1].
func (s Scene) WithNamedPlane(text string) (Scene, error) {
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
	return s.WithPlane(x, y), nil
}
