package scene

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"errorscape/internal/plural"
	"errorscape/internal/teach/notation/mathtext"
)

// The limits on a scene.
const (
	MaxSteps      = 1_000_000
	MaxPaths      = 100
	maxTotalSteps = 10_000_000
	maxGrid       = 4096
	MaxFileBytes  = 4 << 20
	MaxSide       = 16384
	MaxSeconds    = 3600
	maxStops      = 200
	maxLabels     = 50
	maxTextLength = 200
	// MaxParameters is for a network that is written in the scene, and MaxLayers and MaxUnits are for a model.
	MaxParameters = 10_000
	MaxLayers     = 100
	MaxUnits      = 20_000
	// MaxSecondOrder is the parameters that Newton's method may train. Its work grows with their square or more.
	MaxSecondOrder = 500
	// MaxRunName counts characters.
	MaxRunName = 100
	// maxMagnitude keeps products of two values well inside a shader's float32.
	maxMagnitude = 1e15
)

// The checks below serve files and flags alike. Their callers name the key or the flag.

// CheckRange accepts a low and a high end.
func CheckRange(ends []float64) error {
	if err := CheckNumbers(ends, 2, "a low and a high end"); err != nil {
		return err
	}
	if ends[0] >= ends[1] {
		return fmt.Errorf("the range is empty: %v is not below %v", ends[0], ends[1])
	}
	if ends[1]-ends[0] < max(1e-12*max(-ends[0], ends[1]), 1/maxMagnitude) {
		return errors.New("the range is too narrow to sample")
	}
	return nil
}

// CheckStart accepts a point on the surface's plane.
func CheckStart(point []float64) error { return CheckNumbers(point, 2, "x and y") }

// CheckGrid accepts the sample counts along x and y.
func CheckGrid(counts []int) error {
	if len(counts) != 2 || slices.Min(counts) < 2 || slices.Max(counts) > maxGrid {
		return fmt.Errorf("expected sample counts along x and y, each from 2 to %d", maxGrid)
	}
	return nil
}

// CheckRate accepts a learning rate.
func CheckRate(rate float64) error {
	if !(rate >= 0 && rate <= maxMagnitude) {
		return fmt.Errorf("expected a rate from 0 to %g", maxMagnitude)
	}
	return nil
}

// CheckEffort accepts a number of paths of so many steps each.
func CheckEffort(paths, steps int) error {
	switch {
	case steps < 0 || steps > MaxSteps:
		return fmt.Errorf("expected 0 to %d steps", MaxSteps)
	case paths > MaxPaths:
		return fmt.Errorf("at most %d paths are allowed", MaxPaths)
	case paths*steps > maxTotalSteps:
		return fmt.Errorf("%d paths of %d steps are more than the limit of %d steps in all",
			paths, steps, maxTotalSteps)
	}
	return nil
}

// CheckTotalSteps accepts the number of steps that the paths of several plots take together.
func CheckTotalSteps(steps int) error {
	if steps > maxTotalSteps {
		return fmt.Errorf("the plots' paths have %d steps, and the limit is %d in all", steps, maxTotalSteps)
	}
	return nil
}

// CheckChoice accepts one of the choices.
func CheckChoice(value string, choices ...string) error {
	if !slices.Contains(choices, value) {
		return fmt.Errorf("expected one of %s; found %q", strings.Join(choices, ", "), value)
	}
	return nil
}

// CheckNumbers accepts a list of a given length. meaning says why it must have that length.
func CheckNumbers(values []float64, want int, meaning string) error {
	if len(values) != want {
		return fmt.Errorf("expected %s (%s), found %d", plural.Count(want, "number"), meaning, len(values))
	}
	for _, v := range values {
		if err := CheckNumber(v); err != nil {
			return err
		}
	}
	return nil
}

// CheckNumber accepts a number that is finite and not too large.
func CheckNumber(value float64) error {
	if !(math.Abs(value) <= maxMagnitude) {
		return fmt.Errorf("expected finite numbers no larger than %g, found %v", maxMagnitude, value)
	}
	return nil
}

// CheckText accepts titles and names.
func CheckText(texts ...string) error {
	for _, text := range texts {
		if !utf8.ValidString(text) {
			return fmt.Errorf("%q is not UTF-8", text)
		}
		if len([]rune(text)) > maxTextLength {
			return fmt.Errorf("at most %d characters are allowed", maxTextLength)
		}
		if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r >= 0x7f && r < 0xa0 }) {
			return fmt.Errorf("%q holds a line break or another control character", text)
		}
	}
	return nil
}

// checkTyped accepts a flag's text for a picture. A file's mathematics is not checked, and is shown as it is if it
// cannot be read, since the dollars in an older file are plain.
func checkTyped(text string) error {
	if err := CheckText(text); err != nil {
		return err
	}
	return mathtext.Check(text)
}

func finite(value float64) bool { return math.Abs(value) <= math.MaxFloat64 }
