package draw

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
	bidiclass "golang.org/x/text/unicode/bidi"
)

// baseDirection leaves a line's direction to its first letter, as Unicode does, unless two thirds of its letters run
// the other way. An English sentence may begin with a user's Hebrew name, and a Hebrew title with "SGD".
func baseDirection(chars []rune) bidi.Direction {
	var leftToRight, rightToLeft int
	for _, char := range chars {
		switch properties, _ := bidiclass.LookupRune(char); properties.Class() {
		case bidiclass.L:
			leftToRight++
		case bidiclass.R, bidiclass.AL:
			rightToLeft++
		}
	}
	switch {
	case leftToRight > 2*rightToLeft:
		return bidi.LeftToRight
	case rightToLeft > 2*leftToRight:
		return bidi.RightToLeft
	default:
		return bidi.Neutral
	}
}

// embeddingLevels runs Unicode's bidirectional algorithm.
func embeddingLevels(chars []rune) []int {
	// The library's runs join neighbouring levels of one direction, such as a number inside Hebrew and the Latin after
	// it, which cannot then be put in order. Only an unexported field has each character's level.
	runs := new(bidi.Paragraph).Segment(chars, baseDirection(chars))
	resolved := reflect.ValueOf(runs).FieldByName("levels")
	levels := make([]int, len(chars))
	for i := range resolved.Len() {
		levels[i] = int(resolved.Index(i).Int())
	}
	return levels
}

// visualOrder rearranges the items to go from left to right, by rule L2 of the bidirectional algorithm.
func visualOrder(items []item) []item {
	highest := 0
	for _, item := range items {
		highest = max(highest, item.level)
	}
	for level := highest; level > 0; level-- {
		for start := 0; start < len(items); start++ {
			end := start
			for end < len(items) && items[end].level >= level {
				end++
			}
			slices.Reverse(items[start:end])
			start = end
		}
	}
	return items
}
