package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// MaxLevels is how many contours may be chosen.
const MaxLevels = 64

func levelsSetting() Setting {
	v := limited("A,B,…", func(s *Scene) *[]float64 { return &s.Picture.Levels }, ParseLevels, CheckLevels)
	v.get = func(s *Scene) string { return s.Picture.LevelsText() }
	return Setting{
		Key: "picture.levels", Flag: "levels", Help: "the contours' heights, or auto for round ones",
		value:  v,
		Effect: Styling(NeedPlot, NeedSurface, NeedContours),
	}
}

// ParseLevels reads heights with commas between them. It returns nil for auto.
func ParseLevels(text string) (levels []float64, err error) {
	if strings.EqualFold(strings.TrimSpace(text), "auto") {
		return nil, nil
	}
	count := strings.Count(text, ",") + 1
	if count > MaxLevels {
		return nil, errTooManyLevels(count)
	}
	return ParseNumbers(text, ",", count, "heights with commas between them, such as 0.1,1,10, or auto")
}

func errTooManyLevels(count int) error {
	return fmt.Errorf("at most %d levels are allowed; found %d", MaxLevels, count)
}

// CheckLevels accepts the heights of contours, in any order.
func CheckLevels(levels []float64) error {
	if len(levels) > MaxLevels {
		return errTooManyLevels(len(levels))
	}
	for i, level := range levels {
		if slices.Contains(levels[:i], level) {
			return fmt.Errorf("%v is there twice", level)
		}
	}
	return CheckNumbers(levels, len(levels), "heights")
}

// LevelsText returns the chosen contours as they are typed, or "" if there are none.
func (p Picture) LevelsText() string {
	texts := make([]string, len(p.Levels))
	for i, level := range p.Levels {
		texts[i] = strconv.FormatFloat(level, 'g', -1, 64)
	}
	return strings.Join(texts, ", ")
}
