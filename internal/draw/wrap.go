package draw

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Wrap breaks text at spaces into lines no wider than width. A longer word is broken too.
// Every line runs in the direction of the whole text, for which it may begin with an invisible mark.
func (f *Fonts) Wrap(font Font, text string, width float32) []string {
	return keepDirection(text, f.breakLines(font, text, width))
}

func (f *Fonts) breakLines(font Font, text string, width float32) (lines []string) {
	fits := func(line string) bool { return f.Width(font, line) <= width }
	for _, word := range font.words(f.breakable(font, text, width)) {
		last := len(lines) - 1
		switch {
		case last >= 0 && fits(lines[last]+" "+word):
			lines[last] += " " + word
		case strings.ContainsFunc(word, isUnspaced):
			lines = append(lines, breakUnspaced(font, word, fits)...)
		case word != "":
			lines = append(lines, breakWord(font, word, fits)...)
		}
	}
	return lines
}

// isUnspaced is true of the scripts whose lines may break anywhere.
func isUnspaced(char rune) bool {
	return char > unicode.MaxLatin1 && unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// breakUnspaced fills each line, but starts none with punctuation.
func breakUnspaced(font Font, text string, fits func(string) bool) []string {
	lines := []string{""}
	for _, cluster := range font.divided(text, graphemes) {
		if first, _ := utf8.DecodeRuneInString(cluster); unicode.IsPunct(first) && first != '\\' {
			lines[len(lines)-1] += cluster
		} else {
			lines = extend(lines, cluster, fits)
		}
	}
	return lines
}

// breakWord breaks a word between its pieces, and within any that is wider than a line.
func breakWord(font Font, word string, fits func(string) bool) []string {
	if fits(word) {
		return []string{word}
	}
	lines := []string{""}
	for _, piece := range font.divided(word, pieces) {
		if fits(piece) {
			lines = extend(lines, piece, fits)
			continue
		}
		for _, cluster := range font.divided(piece, graphemes) {
			lines = extend(lines, cluster, fits)
		}
	}
	return lines
}

// extend adds text to the last line if that is empty or has room, and otherwise starts another.
func extend(lines []string, text string, fits func(string) bool) []string {
	last := len(lines) - 1
	if lines[last] != "" && !fits(lines[last]+text) {
		return append(lines, text)
	}
	lines[last] += text
	return lines
}

// pieces splits text where a line breaks well: between words, and within a name such as val_loss.
func pieces(text string) (parts []string) {
	start := 0
	for i, char := range text {
		if strings.ContainsRune(" _-/", char) || isUnspaced(char) && i > start {
			end := i + utf8.RuneLen(char)
			parts = append(parts, text[start:end])
			start = end
		}
	}
	return append(parts, text[start:])
}

// Balance is [Fonts.Wrap], but evens out two lines so that no word is left alone.
func (f *Fonts) Balance(font Font, text string, width float32) []string {
	lines := f.breakLines(font, text, width)
	if len(lines) == 2 {
		even := f.breakLines(font, text, min(width, 0.62*f.Width(font, text)))
		if len(even) == 2 && strings.Join(even, " ") == strings.Join(lines, " ") {
			lines = even
		}
	}
	return keepDirection(text, lines)
}

// Shorten ends text with an ellipsis if it is wider than width. It keeps at least one character.
func (f *Fonts) Shorten(font Font, text string, width float32) string {
	if f.Width(font, text) <= width {
		return text
	}
	text = f.breakable(font, text, width-f.Width(font, "…"))
	clusters := font.divided(text, graphemes)
	if len(clusters) <= 1 || f.Width(font, text) <= width {
		return text
	}
	cut := func(kept int) string { return strings.Join(clusters[:kept], "") + "…" }
	fitting := sort.Search(len(clusters)-1, func(i int) bool { return f.Width(font, cut(i+1)) > width })
	return cut(max(fitting, 1))
}
