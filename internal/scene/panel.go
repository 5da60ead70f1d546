package scene

import (
	"cmp"
	"errors"
	"strings"
)

// The values of View.Panel.
const (
	PanelNone       = "none"
	PanelCycle      = "cycle"
	PanelDerivation = "derivation"
	PanelDescent    = "descent"
	PanelFunction   = "function"
	PanelSection    = "section"
)

// PanelOptions lists the panels, as the window's tabs show them.
func PanelOptions() []Option {
	return []Option{
		{PanelCycle, "Learning cycle", "One step of learning, number by number"},
		{PanelDerivation, "Derivation", "How the surface is built up from the network"},
		{PanelDescent, "Descent", "Each path's loss, and its update rule"},
		{PanelFunction, "Function", "What the network computes, at the ball or under the pointer"},
		{PanelSection, "Section", "The curve that the surface has along one axis, through the ball"},
	}
}

// Panels lists the values of [PanelOptions].
func Panels() []string { return valuesOf(PanelOptions()) }

// HasLesson reports whether the panel is a lesson.
func (v View) HasLesson() bool { return v.Panel == PanelCycle || v.Panel == PanelDerivation }

// parseInputs reads the argument of --inputs.
func parseInputs(text string) ([]string, error) {
	names := strings.Split(text, ",")
	for i, name := range names {
		names[i] = strings.TrimSpace(name)
	}
	return names, nil
}

func checkInputs(names []string) error {
	if len(names) != 2 {
		return errors.New("expected two inputs, by their names or their numbers from 1, such as 3,4")
	}
	return nil
}

// HasChain reports whether the panel is the lesson of one parameter's chain.
func (v View) HasChain() bool { return v.Panel == PanelCycle && v.Chain != "" }

// AddsToLesson reports whether the view has something that only a lesson shows.
func (v View) AddsToLesson() bool { return v.Chain != "" || v.Unit != "" || v.GradientBars }

// SameLesson reports whether two views have the same panel, with the same steps.
func (v View) SameLesson(other View) bool { return v.Panel == other.Panel && v.Chain == other.Chain }

// CheckPanelOnly refuses a picture of the panel alone that has no panel.
func (v View) CheckPanelOnly() error {
	if v.PanelOnly && cmp.Or(v.Panel, PanelNone) == PanelNone {
		return errors.New("a picture of the panel alone needs one: " + Listed(Panels(), "or"))
	}
	return nil
}
