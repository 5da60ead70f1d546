package scene

import (
	"cmp"
	"errors"
)

// The values of View.Panel.
const (
	PanelNone       = "none"
	PanelCycle      = "cycle"
	PanelDerivation = "derivation"
	PanelDescent    = "descent"
)

// PanelOptions lists the panels, as the window's tabs show them.
func PanelOptions() []Option {
	return []Option{
		{PanelCycle, "Learning cycle", "One step of learning, number by number"},
		{PanelDerivation, "Derivation", "How the surface is built up from the network"},
		{PanelDescent, "Descent", "Each path's loss, and its update rule"},
	}
}

// Panels lists the values of [PanelOptions].
func Panels() []string { return valuesOf(PanelOptions()) }

// HasLesson reports whether the panel is a lesson.
func (v View) HasLesson() bool { return v.Panel == PanelCycle || v.Panel == PanelDerivation }

// CheckPanelOnly refuses a picture of the panel alone that has no panel.
func (v View) CheckPanelOnly() error {
	if v.PanelOnly && cmp.Or(v.Panel, PanelNone) == PanelNone {
		return errors.New("a picture of the panel alone needs one: " + Listed(Panels(), "or"))
	}
	return nil
}
