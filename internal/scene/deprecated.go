package scene

import "errorscape/internal/files/table"

// CheckActivation accepts the name of one.
//
// Deprecated: use Settings.
func CheckActivation(name string) error {
	_, err := ActivationNamed(name)
	return err
}

// CheckLoss accepts the name of one.
//
// Deprecated: use Settings.
func CheckLoss(name string) error {
	_, err := LossNamed(name)
	return err
}

// CheckDecimal accepts the name of a decimal mark.
//
// Deprecated: use Settings.
func CheckDecimal(name string) error {
	return CheckChoice(name, table.DecimalPoint, table.DecimalComma)
}

// CheckHeader accepts whether there is one.
//
// Deprecated: use Settings.
func CheckHeader(answer string) error { return CheckChoice(answer, table.HeaderYes, table.HeaderNo) }

// Kind is what a scene's surface is, in words.
//
// Deprecated: use loaded.Scene.Traits.
type Kind string

// Deprecated: use loaded.Scene.Traits.
const (
	OfNetwork Kind = "a network that is written in the scene"
	OfFormula Kind = "a formula"
	OfModel   Kind = "a model with a data file"
	OfGrid    Kind = "a stored grid"
	NoArrows       = "A model steps along all its weights, so no arrow on the plane could show that"
)
