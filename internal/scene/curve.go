package scene

import (
	"errors"
	"slices"
)

// The values of View.Along. An empty one stands for AlongNone.
const (
	AlongNone = "none"
	AlongX    = "x"
	AlongY    = "y"
)

// CurveSteps is the default for a formula in one variable: few enough for each step to be seen.
const CurveSteps = 10

// OneVariable reports whether the heights are a function of x alone. Its starts and labels have one number each.
func (s Surface) OneVariable() bool { return s.Curve }

// Variables counts the axes that the heights depend on.
func (s Surface) Variables() int {
	if s.OneVariable() {
		return 1
	}
	return 2
}

// YRange returns the range along y. A function of one variable lies along the middle of a strip as wide as it is long.
func (s Surface) YRange() []float64 {
	if !s.OneVariable() || s.X.Range == nil {
		return s.Y.Range
	}
	half := (s.X.Range[1] - s.X.Range[0]) / 2
	return []float64{-half, half}
}

// Curved reports whether the plot is drawn as a curve: a function of one variable, or a surface's section.
func (s Scene) Curved() bool {
	return s.Surface.OneVariable() || s.Picture.HasAlong() && s.Picture.Panel != PanelSection
}

// HasAlong reports whether an axis has been chosen for a section.
func (v View) HasAlong() bool { return v.Along == AlongX || v.Along == AlongY }

// SectionAxis returns the axis along which a section runs: 0 for x, and 1 for y.
func (v View) SectionAxis() int {
	if v.Along == AlongY {
		return 1
	}
	return 0
}

// ForVariables leaves out what a function of so many variables cannot show.
func (v View) ForVariables(count int) View {
	if count > 1 {
		return v
	}
	v.Along, v.Field, v.Basins, v.Arrows = "", false, false, nil
	if v.Panel == PanelSection {
		v.Panel = PanelDescent
	}
	return v
}

// CheckPlace accepts a start or a label's point, which has a number for each variable.
func (s Surface) CheckPlace(point []float64) error {
	if s.OneVariable() {
		return CheckNumbers(point, 1, "a curve has one variable")
	}
	if len(point) == 1 {
		return errors.New("expected X,Y on a surface, found one number")
	}
	return CheckStart(point)
}

// Place returns a point as a start or a label has it.
func (s Surface) Place(x, y float64) []float64 { return []float64{x, y}[:s.Variables()] }

// CheckSection refuses a section of what is a curve already.
func (s Scene) CheckSection() error {
	if s.Surface.OneVariable() && (s.Picture.HasAlong() || s.Picture.Panel == PanelSection) {
		return errors.New("a section is of a surface, and this is a curve already")
	}
	return nil
}

// ParsePlace reads one number or two, for [Surface.CheckPlace]. Form is what an error asks for.
func ParsePlace(text, form string) ([]float64, error) {
	if place, err := ParseNumbers(text, ",", 1, form); err == nil {
		return place, CheckNumber(place[0])
	}
	place, err := ParseNumbers(text, ",", 2, form)
	if err != nil {
		return nil, err
	}
	return place, CheckStart(place)
}

// CurveHas reports whether a plot that is a curve has one of the [Parts]. Its walls are its grid.
func CurveHas(part string) bool {
	return slices.Contains([]string{PartTitle, PartNotes, PartLegend, PartAxes, PartWalls, PartPaths}, part)
}
