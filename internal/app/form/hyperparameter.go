package form

import (
	"errorscape/internal/app/ui"
	"errorscape/internal/scene"
	"errorscape/internal/teach/notation"
)

// Hyperparameter returns the number and the slider's track for a hyperparameter. The caller sets the number's With.
func Hyperparameter(h scene.Hyperparameter, value float64) (Number, ui.Track) {
	spacing := map[scene.Spacing]ui.Spacing{
		scene.SpacingLinear:    ui.Linear,
		scene.SpacingWhole:     ui.Whole,
		scene.SpacingLogWhole:  ui.LogWhole,
		scene.SpacingLog:       ui.Log,
		scene.SpacingLogOrZero: ui.LogOrZero,
		scene.SpacingNearOne:   ui.NearOne,
	}[h.Slider.Spacing]
	number := Number{Name: h.Key, Tip: h.Key + ": " + h.Meaning, Value: value}
	return number, ui.Track{Low: h.Slider.Low, High: h.Slider.High, Spacing: spacing}
}

// SymbolOf returns the symbol that follows a hyperparameter's name, or nil if that would only repeat it.
func SymbolOf(h scene.Hyperparameter) notation.Node {
	if h.Symbol == h.Key {
		return nil
	}
	return ui.AsSymbol(h.Symbol)
}
