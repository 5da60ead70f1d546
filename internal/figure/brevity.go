package figure

import (
	"errorscape/internal/draw"
	"errorscape/internal/figure/heading"
	"errorscape/internal/figure/legend"
	"errorscape/internal/figure/notes"
)

// brevity is how much a plot leaves out on a small screen. Each degree includes those before it.
type brevity int

const (
	unabridged brevity = iota
	// briefNotes keeps only the notes without which the picture would mislead.
	briefNotes
	compactLegend
	withoutColourBar
	withoutNotes
	withoutLegend
	// oneHeading keeps the title, or the formula if there is none.
	oneHeading
	withoutWords
)

// boxShare is the least size of a box beside its words, as a share of its size without any.
const boxShare = 0.8

// arrangeBriefly is [Figure.arrangePlots] with as many words as leave the boxes most of their size.
func (f *Figure) arrangeBriefly(l *Layout, frame Frame, room draw.Rect) {
	at := func(degree brevity) Layout {
		trial := *l
		f.arrangePlots(&trial, frame, room, degree)
		return trial
	}
	best := at(withoutWords)
	least := boxShare * best.plots[0].size()
	for low, high := unabridged, withoutWords; low < high; {
		middle := (low + high) / 2
		if trial := at(middle); trial.plots[0].size() >= least {
			best, high = trial, middle
		} else {
			low = middle + 1
		}
	}
	*l = best
}

// size is that of the box or the curve, or 0 if the words have left it no room of its own.
func (l *plotLayout) size() float32 {
	if l.box == l.viewport {
		return 0
	}
	return boxSize(l.box)
}

// abridge keeps at any degree those of a plot's caveats that the notes have.
func (b brevity) abridge(words heading.Words, of *plotLayout) heading.Words {
	if b >= withoutNotes {
		words.Notes = notes.CaveatsAmong(words.Notes, of.content)
	}
	if b >= oneHeading && words.Title != "" {
		words.Equation = nil
	}
	if b >= withoutWords {
		return heading.Words{Notes: words.Notes}
	}
	return words
}

// margin is that at each side of the plot's room.
func (l *plotLayout) margin() float32 {
	if l.pen.LeastUnit > 0 {
		return 0.6 * plotMargin * l.pen.Unit
	}
	return plotMargin * l.pen.Unit
}

func (l *plotLayout) newLegend(area draw.Rect) legend.Legend {
	if l.brevity < compactLegend {
		return legend.New(l.pen, l.legendSubject(), area.W())
	}
	room := area.Max.Sub(area.Min)
	room[1] /= 3
	return legend.NewCompacts(l.pen, []legend.Subject{l.legendSubject()}, room)[0]
}

func (l *plotLayout) hasColourBar() bool {
	return l.plot.hasColourBar() && l.brevity < withoutColourBar
}
