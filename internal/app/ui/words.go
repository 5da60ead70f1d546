package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"errorscape/internal/draw"
)

// separators end a word, as spaces do. Operators are not among them, so that 1e-3 is one word.
const separators = `,.;(){}[]|!\/` + "、。；（）｛｝「」｜！￥・／"

type charClass int

const (
	wordChar charClass = iota
	separatorChar
	spaceChar
)

// classAt is that of the grapheme cluster that starts at an offset.
func classAt(text string, offset int) charClass {
	char, _ := utf8.DecodeRuneInString(text[offset:])
	switch {
	case unicode.IsSpace(char):
		return spaceChar
	case strings.ContainsRune(separators, char):
		return separatorChar
	}
	return wordChar
}

// changesClass reports whether the clusters on the two sides of an offset differ in class. It is true at both ends.
func changesClass(text string, offset int) bool {
	if offset == 0 || offset == len(text) {
		return true
	}
	return classAt(text, offset) != classAt(text, draw.PreviousGrapheme(text, offset))
}

// startsWord reports whether movement by words stops at an offset: at either end, and before a run of anything but
// spaces.
func startsWord(text string, offset int) bool {
	return changesClass(text, offset) && (offset == 0 || classAt(text, offset) != spaceChar)
}

// wordAround is the run of one class at an offset. Between a word and anything else it is the word.
func wordAround(text string, offset int) (from, to int) {
	from = clusterBoundary(text, offset)
	before := draw.PreviousGrapheme(text, from)
	if from == len(text) || classAt(text, from) != wordChar && classAt(text, before) == wordChar {
		from = before
	}
	to = draw.NextGrapheme(text, from)
	for !changesClass(text, from) {
		from = draw.PreviousGrapheme(text, from)
	}
	for !changesClass(text, to) {
		to = draw.NextGrapheme(text, to)
	}
	return from, to
}

// clusterBoundary is the first boundary of a grapheme cluster at or after an offset. An edit may join the clusters on
// its two sides, and so leave the caret inside one.
func clusterBoundary(text string, offset int) int {
	if offset <= 0 || offset >= len(text) {
		return min(max(offset, 0), len(text))
	}
	return draw.NextGrapheme(text, draw.PreviousGrapheme(text, offset))
}
