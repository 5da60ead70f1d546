package draw

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
	bidiclass "golang.org/x/text/unicode/bidi"
)

// The invisible marks with which a line can begin, to state its direction.
const (
	leftToRightMark = '\u200e'
	rightToLeftMark = '\u200f'
)

// baseDirection takes a line's direction from its first letter, as Unicode does, unless two thirds of its letters run
// the other way. An English sentence may begin with a user's Hebrew name, and a Hebrew title with "SGD".
// A mark at the start of the line overrules the letters.
func baseDirection(chars []rune) bidi.Direction {
	first := bidi.Neutral
	var leftToRight, rightToLeft int
	for i, char := range chars {
		direction := strongDirection(char)
		if i == 0 && (char == leftToRightMark || char == rightToLeftMark) {
			return direction
		}
		if first == bidi.Neutral {
			first = direction
		}
		switch direction {
		case bidi.LeftToRight:
			leftToRight++
		case bidi.RightToLeft:
			rightToLeft++
		default:
		}
	}
	if rightToLeft > 2*leftToRight || first == bidi.RightToLeft && leftToRight <= 2*rightToLeft {
		return bidi.RightToLeft
	}
	return bidi.LeftToRight
}

// RightToLeft reports whether a line is laid out from the right.
func RightToLeft(text string) bool { return baseDirection([]rune(text)) == bidi.RightToLeft }

// strongDirection is neutral for a character that has none of its own, such as a digit.
func strongDirection(char rune) bidi.Direction {
	properties, _ := bidiclass.LookupRune(char)
	switch properties.Class() {
	case bidiclass.L:
		return bidi.LeftToRight
	case bidiclass.R, bidiclass.AL:
		return bidi.RightToLeft
	default:
		return bidi.Neutral
	}
}

// keepDirection starts with a mark each of a text's lines that would run the other way on its own.
func keepDirection(text string, lines []string) []string {
	if len(lines) < 2 {
		return lines
	}
	rightToLeft := RightToLeft(text)
	mark := leftToRightMark
	if rightToLeft {
		mark = rightToLeftMark
	}
	for i, line := range lines {
		if RightToLeft(line) != rightToLeft {
			lines[i] = string(mark) + line
		}
	}
	return lines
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
