package vector

import (
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"

	"errorscape/internal/draw"
	"errorscape/internal/draw/typeface"
)

// cluster is some text, and the glyphs that stand for it.
type cluster struct {
	text   string
	glyphs []draw.Glyph
}

// clusters divides each run of a line, from left to right.
func clusters(line draw.Line) [][]cluster {
	starts := []int{len(line.Text)}
	for _, run := range line.Runs {
		for _, glyph := range run.Glyphs {
			starts = append(starts, glyph.Cluster)
		}
	}
	slices.Sort(starts)
	starts = slices.Compact(starts)
	runs := make([][]cluster, len(line.Runs))
	for r, run := range line.Runs {
		for i, glyph := range run.Glyphs {
			if i == 0 || glyph.Cluster != run.Glyphs[i-1].Cluster {
				next, _ := slices.BinarySearch(starts, glyph.Cluster+1)
				runs[r] = append(runs[r], cluster{text: line.Text[glyph.Cluster:starts[next]]})
			}
			last := &runs[r][len(runs[r])-1]
			last.glyphs = append(last.glyphs, glyph)
		}
	}
	return runs
}

// plainName is one of a font's names, with only the characters that need no escape in any format.
func plainName(t *typeface.Typeface, id sfnt.NameID) string {
	const longest = 63
	name := strings.Map(func(char rune) rune {
		if char >= 'a' && char <= 'z' || char >= 'A' && char <= 'Z' || strings.ContainsRune("0123456789 -", char) {
			return char
		}
		return -1
	}, t.Name(id))
	return name[:min(len(name), longest)]
}
