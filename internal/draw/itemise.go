package draw

import (
	"strings"
	"unicode"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"

	"errorscape/internal/draw/typeface"
)

// paragraph is a line of text, character by character.
type paragraph struct {
	chars []rune
	// clusters has the byte offset of the grapheme cluster that each character is in.
	clusters []int
}

// separators are tabs, and what would end a line or a paragraph. On one line they are spaces.
const separators = "\t\n\v\f\r\x1c\x1d\x1e\u0085\u2028\u2029"

func newParagraph(text string) (p paragraph) {
	boundaries := graphemeBoundaries(text)
	for i, start := range boundaries[:len(boundaries)-1] {
		for _, char := range text[start:boundaries[i+1]] {
			if strings.ContainsRune(separators, char) {
				char = ' '
			}
			p.chars = append(p.chars, char)
			p.clusters = append(p.clusters, start)
		}
	}
	return p
}

// item is the characters from start up to end, which are shaped together.
type item struct {
	start, end int
	// level is the bidirectional algorithm's embedding level, which is odd where text runs from right to left.
	level  int
	script language.Script
	// typeface is nil if none has the characters.
	typeface *typeface.Typeface
}

func (i item) rightToLeft() bool { return i.level%2 == 1 }

// itemise splits a paragraph wherever its direction, its script or its typeface changes.
func (f family) itemise(p paragraph) []item {
	clusters := p.clusterItems()
	for rest := clusters; len(rest) > 0; {
		word := rest[:p.wordLength(rest)]
		rest = rest[len(word):]
		var shared *typeface.Typeface
		chars := p.chars[word[0].start:word[len(word)-1].end]
		if isInWord(chars[0]) {
			shared = f.forWord(chars, word[0].script)
		}
		for i, cluster := range word {
			word[i].typeface = shared
			if shared == nil {
				word[i].typeface = f.forCluster(p.chars[cluster.start:cluster.end])
			}
		}
	}
	return merged(clusters)
}

// clusterItems returns an item with no typeface for each grapheme cluster.
// Spaces, digits and punctuation take the script of the letters before them.
func (p paragraph) clusterItems() (items []item) {
	levels := embeddingLevels(p.chars)
	script := language.Common
	for i, char := range p.chars {
		if i > 0 && p.clusters[i] == p.clusters[i-1] {
			items[len(items)-1].end++
			continue
		}
		if own := language.LookupScript(char); own.Strong() {
			script = own
		}
		items = append(items, item{start: i, end: i + 1, level: levels[i], script: script})
	}
	return items
}

// wordLength counts the clusters of the first word, in one script. Whatever is not in a word stands alone.
func (p paragraph) wordLength(clusters []item) int {
	length := 0
	for _, cluster := range clusters {
		if !isInWord(p.chars[cluster.start]) || cluster.script != clusters[0].script {
			break
		}
		length++
	}
	return max(length, 1)
}

func isInWord(char rune) bool {
	return unicode.In(char, unicode.Letter, unicode.Mark) || language.LookupScript(char).Strong() ||
		harfbuzz.IsDefaultIgnorable(char)
}

func merged(clusters []item) (items []item) {
	for _, c := range clusters {
		last := len(items) - 1
		if last >= 0 && items[last].level == c.level && items[last].script == c.script &&
			items[last].typeface == c.typeface {
			items[last].end = c.end
		} else {
			items = append(items, c)
		}
	}
	return items
}
