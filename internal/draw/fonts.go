package draw

import (
	"fmt"
	"strings"
	"sync"
)

// maxCacheCost bounds the shaped lines that are kept. A line costs its length in bytes plus lineOverhead,
// and a unit of cost is about 40 bytes of memory.
const (
	maxCacheCost = 100_000
	lineOverhead = 6
)

// Fonts shapes, measures and wraps text. It is safe for concurrent use, so canvases may share it.
type Fonts struct {
	families [faceCount]family

	mutex     sync.Mutex
	cache     map[lineKey]shapedLine
	cacheCost int
	// missing is the characters that were drawn though no typeface has them, and unreported the newest of those.
	missing    map[rune]bool
	unreported []rune
}

type lineKey struct {
	face Face
	text string
}

// Shape lays text out on one line. No character has a special meaning.
func (f *Fonts) Shape(font Font, text string) Line {
	if !(font.Size > 0) { // as in a picture of one pixel
		font.Size = 0
	}
	shaped := f.shaped(lineKey{font.Face, text})
	return Line{Text: text, Font: font, Width: shaped.width * font.Size, Runs: shaped.runs, missing: shaped.missing}
}

// Width is the length of one line of text. It is in exact proportion to the font's size,
// so that lines break alike in pictures of all sizes.
func (f *Fonts) Width(font Font, text string) float32 {
	if font.Markup != nil {
		return font.Markup.Width(f, font, text)
	}
	return f.Shape(font, text).Width
}

func (f *Fonts) shaped(key lineKey) shapedLine {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if line, ok := f.cache[key]; ok {
		return line
	}
	line := f.families[key.face].shape(key.text)
	if f.cacheCost > maxCacheCost {
		clear(f.cache)
		f.cacheCost = 0
	}
	f.cache[lineKey{key.face, strings.Clone(key.text)}] = line // the text may be part of something large
	f.cacheCost += len(key.text) + lineOverhead
	return line
}

func (f *Fonts) noteMissing(chars []rune) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for _, char := range chars {
		if !f.missing[char] {
			f.missing[char] = true
			f.unreported = append(f.unreported, char)
		}
	}
}

// Complaint tells the user of the characters that were drawn though no font has them. It names each only once.
func (f *Fonts) Complaint() (note string, found bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if len(f.unreported) == 0 {
		return "", false
	}
	note = fmt.Sprintf("The fonts lack %.40q; give one that has those with --font FILE.", string(f.unreported))
	f.unreported = nil
	return note, true
}
