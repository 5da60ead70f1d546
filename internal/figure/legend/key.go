package legend

import (
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
)

// The measures of a key, in units.
const (
	keyTypeSize = 13
	keyPitch    = 24
	keySpacing  = 16
	keyBall     = 9.5
	keyGap      = 6
)

// Entry is a path's line in a key.
type Entry struct {
	Number int
	Text   string
}

// Entries names the racers of a plot. It is empty for paths that differ only in their starts. A name that several
// share has the rate too. If the paths are complete, it says which have failed.
func Entries(p *content.Plot, complete bool) (entries []Entry) {
	rates := rateTexts(p.Paths)
	for i, name := range p.RacerNames {
		var words []string
		otherName, otherRate := false, false
		for j, other := range p.RacerNames {
			otherName = otherName || other != name
			otherRate = otherRate || other == name && rates[j] != rates[i]
		}
		if otherName || !otherRate {
			words = append(words, name)
		}
		if otherRate {
			words = append(words, content.Plain(p.RateSymbol())+inlineEquals+rates[i])
		}
		text := strings.Join(words, ", ")
		if last := p.Land.Scene.LastStep(); complete && p.Paths[i].Failed(last) {
			_, outcome := p.Reading(i, float64(last))
			text += fmt.Sprintf(" (%s)", outcome)
		}
		if !p.Hidden(i) {
			entries = append(entries, Entry{Number: p.Number(i), Text: text})
		}
	}
	return entries
}

// Joined lists the entries of several plots once each. Where a number has several meanings, each has its plot's letter.
func Joined(plots [][]Entry, letter func(plot int) string) (joined []Entry) {
	all := slices.Concat(plots...)
	for i, entries := range plots {
		for _, entry := range entries {
			clashes := func(other Entry) bool { return other.Number == entry.Number && other != entry }
			if slices.ContainsFunc(all, clashes) {
				entry.Text += " in " + letter(i)
			}
			if !slices.Contains(joined, entry) {
				joined = append(joined, entry)
			}
		}
	}
	return joined
}

// Key is the legend of a page: the paths' marks with their names, and no numbers. The zero value is empty.
type Key struct {
	// Rect begins at the origin until the caller moves it.
	draw.Rect
	pen     pen.Pen
	entries []Entry
	// lefts has the offset of each column.
	lefts []float32
}

// NewKey sets entries in as few rows as fit a width, or else in one column.
func NewKey(p pen.Pen, entries []Entry, width float32) Key {
	k := Key{pen: p, entries: entries}
	for rows := 1; rows <= len(entries); rows++ {
		k.arrange((len(entries) + rows - 1) / rows)
		if k.W() <= width {
			break
		}
	}
	return k
}

// arrange fills so many columns, row by row.
func (k *Key) arrange(columns int) {
	u := k.pen.Unit
	widths := make([]float32, columns)
	for i, entry := range k.entries {
		widths[i%columns] = max(widths[i%columns], k.markWidth()+k.pen.Width(k.font(), entry.Text))
	}
	k.lefts = nil
	var left float32
	for _, width := range widths {
		k.lefts = append(k.lefts, left)
		left += width + keySpacing*u
	}
	rows := (len(k.entries) + columns - 1) / columns
	k.Max = mgl32.Vec2{left - keySpacing*u, float32(rows) * keyPitch * u}
}

func (k Key) font() draw.Font { return k.pen.Font(draw.Sans, keyTypeSize) }

func (k Key) markWidth() float32 { return (2*keyBall + swatchWidth(k.pen) + keyGap) * k.pen.Unit }

// Draw draws the key.
func (k Key) Draw() {
	p, u := k.pen, k.pen.Unit
	for i, entry := range k.entries {
		row, column := i/len(k.lefts), i%len(k.lefts)
		left := k.Min.Add(mgl32.Vec2{k.lefts[column], (float32(row) + 0.5) * keyPitch * u})
		drawSigns(p, pen.Ball{Number: entry.Number, At: left.Add(mgl32.Vec2{keyBall * u, 0}), Radius: keyBall * u})
		p.Label(k.font(), left.Add(mgl32.Vec2{k.markWidth(), 0}), draw.Left, p.Theme.Ink, entry.Text)
	}
}
