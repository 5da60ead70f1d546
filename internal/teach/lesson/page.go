package lesson

import (
	"fmt"
	"math"

	n "errorscape/internal/teach/notation"
	"errorscape/internal/teach/quantity"
)

// page is what a step is written from: one pattern's pass through one recorded cycle.
// The steps themselves are functions of a page, in a file for each phase.
type page struct {
	lesson *Lesson
	names  *Names
	sheet  *quantity.Sheet
	pass   quantity.Pass
	last   int // the output layer
	medium

	numbers numbers
	symbols symbols
	remarks remarks
}

// medium is what a step is written for.
type medium struct {
	// asking is for a [Lesson.Question], whose caption and formula must be enough to go on and give nothing away.
	asking bool
	// decimals is the least that a number which chooses its own is to have.
	decimals int
}

func newPage(l *Lesson, sheet *quantity.Sheet, pass quantity.Pass, m medium) *page {
	numbers, names := numbers{sheet: sheet, pass: pass}, l.Names.In(sheet)
	return &page{
		lesson:  l,
		names:   names,
		sheet:   sheet,
		pass:    pass,
		last:    l.lastLayer(),
		medium:  m,
		numbers: numbers,
		symbols: symbols{names: names, pass: pass, cycle: sheet.Index},
		remarks: remarks{names: names, sheet: sheet, pass: pass},
	}
}

// forPatterns lists what is written on each pattern's page.
func (p *page) forPatterns(entry func(*page) n.Node) []n.Node {
	return each(len(p.sheet.Task.Patterns), func(pattern int) n.Node {
		return entry(newPage(p.lesson, p.sheet, p.sheet.Pass(pattern, p.pass.After), p.medium))
	})
}

// patternColumn is a column with a row for each pattern.
func (p *page) patternColumn(entry func(*page) n.Node, labels ...string) n.Node {
	entries := p.forPatterns(entry)
	return column(len(entries), func(pattern int) n.Node { return entries[pattern] }, labels...)
}

// patternSum adds up a term for each pattern.
func (p *page) patternSum(term func(*page) n.Node) n.Row { return join(n.Plus, p.forPatterns(term)...) }

func (p *page) patternLabels() (labels []string) {
	for pattern := range p.sheet.Task.Patterns {
		labels = append(labels, fmt.Sprintf("pattern %d", p.sheet.Pattern(pattern)+1))
	}
	return labels
}

func (p *page) units(l int) int { return p.sheet.Task.Network.Layers[l].Units }

// scaled puts the loss's ½, or its division by a count, before a term.
func (p *page) scaled(term n.Node) n.Node {
	scale := p.sheet.Task.Scale()
	if scale == 1 {
		return term
	}
	divisor := n.Word(n.Fixed(math.Round(1/scale), 0))
	return n.Row{n.Fraction{Over: one, Under: divisor}, n.Dot, term}
}
