package scene

import (
	"slices"

	"errorscape/nn"
)

// accessor reads and writes a hyperparameter's value in some struct, whatever type it has there.
type accessor[Struct Tuning | nn.Descent, Value float64 | *float64] struct {
	get func(*Struct) Value
	set func(*Struct, Value)
}

func numeric[Number ~int | ~uint64 | ~float64](at func(*nn.Descent) *Number) accessor[nn.Descent, float64] {
	return accessor[nn.Descent, float64]{
		get: func(d *nn.Descent) float64 { return float64(*at(d)) },
		set: func(d *nn.Descent, value float64) { *at(d) = Number(value) },
	}
}

func optionalNumber(at func(*Tuning) **float64) accessor[Tuning, *float64] {
	return accessor[Tuning, *float64]{
		get: func(t *Tuning) *float64 { return *at(t) },
		set: func(t *Tuning, value *float64) { *at(t) = value },
	}
}

func optionalSwitch(at func(*Tuning) **bool) accessor[Tuning, *float64] {
	return accessor[Tuning, *float64]{
		get: func(t *Tuning) *float64 {
			if *at(t) == nil {
				return nil
			}
			return new(SwitchValue(**at(t)))
		},
		set: func(t *Tuning, value *float64) {
			*at(t) = nil
			if value != nil {
				*at(t) = new(*value != 0)
			}
		},
	}
}

// choiceIndex gives −1 for a word that is not among the choices.
func choiceIndex(at func(*Tuning) *string, choices []string) accessor[Tuning, *float64] {
	return accessor[Tuning, *float64]{
		get: func(t *Tuning) *float64 {
			if *at(t) == "" {
				return nil
			}
			return new(float64(slices.Index(choices, *at(t))))
		},
		set: func(t *Tuning, value *float64) {
			*at(t) = ""
			if value != nil {
				*at(t) = choices[int(*value)]
			}
		},
	}
}

// SwitchValue is the value of a [Hyperparameter] that is a switch.
func SwitchValue(on bool) float64 {
	if on {
		return 1
	}
	return 0
}
