// Package notes writes the lines under a plot's title, which say what its surface, its paths and its overlays are.
package notes

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/content"
	"errorscape/internal/plot"
	"errorscape/internal/source"
	"errorscape/internal/teach/notation"
)

// GradientField explains the arrows all over a surface.
const GradientField = "Arrows point downhill; longer is steeper."

// Subtitles describes a plot whose surface, if it moves, follows a path. The lines hold for that path's whole run,
// so that the layout stays put. Clipped reports whether the surface passes the box's floor, and its ceiling.
// Brief keeps only the lines without which the picture would mislead.
func Subtitles(p *content.Plot, path int, clipped [2]bool, brief bool) []string {
	optional := unless(brief)
	return slices.Concat(
		optional(p.Land.Notes()),
		p.Land.Caveats(),
		optional(patternNote(p)),
		optional(penaltyNote(p)),
		optional(descentNote(p)),
		projectionNote(p, brief),
		betweenNote(p),
		stretchNote(p),
		optional(scaleNote(p.Box.Z)),
		clippingNote(p.Box.Z, clipped),
		resolutionNote(p),
		movingNote(p, path),
		networkNotes(p, path),
		blowUpNote(p, path),
	)
}

// OfCurve is [Subtitles] for a plot that is drawn as a curve.
func OfCurve(p *content.Plot, path int, brief bool) []string {
	optional := unless(brief)
	return slices.Concat(
		optional(p.Land.Notes()),
		p.Land.Caveats(),
		optional(patternNote(p)),
		optional(descentNote(p)),
		optional(scaleNote(p.Box.Z)),
		movingNote(p, path),
	)
}

// OfSurface returns the lines that only the source and its scene can give, and that its heights alone would lose.
func OfSurface(p *content.Plot) []string { return slices.Concat(p.Land.Notes(), penaltyNote(p)) }

// CaveatsAmong returns those of a plot's caveats that some lines have, which may have been run on.
func CaveatsAmong(lines []string, p *content.Plot) (kept []string) {
	for _, caveat := range p.Land.Caveats() {
		if strings.Contains(strings.Join(lines, "\n"), caveat) {
			kept = append(kept, caveat)
		}
	}
	return kept
}

func unless(brief bool) func(lines []string) []string {
	return func(lines []string) []string {
		if brief {
			return nil
		}
		return lines
	}
}

// BasinsInBrief is the least that explains a map of basins.
func BasinsInBrief(t theme.Theme) string { return basinsLead(t) + "." }

func basinsLead(t theme.Theme) string {
	if t.Patterned {
		return "Hatching: the minimum that each start leads to"
	}
	return "Colour: the minimum that each start leads to"
}

// Basins explains a map of where a path's optimizer leads from each start. Starts is the side of its grid of starts,
// or 0 until its first version.
func Basins(t theme.Theme, p *content.Plot, path, starts int) string {
	line := basinsLead(t) + fmt.Sprintf(", after %d steps", p.Land.Scene.Training.Steps)
	if p.IsRace() || len(p.Paths) == 0 {
		line += " of " + strings.Replace(p.Describe(p.Land.Descent(path)), "Gradient", "gradient", 1)
	}
	if starts == 0 {
		return line + "."
	}
	return line + fmt.Sprintf(". From at least %d\u00a0×\u00a0%[1]d starts.", starts)
}

func patternNote(p *content.Plot) []string {
	pattern := p.Land.Scene.Surface.Pattern
	if pattern == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The error of pattern %d alone", pattern)}
}

// stretchNote says which axis is drawn to the larger scale, if the two have not the same.
func stretchNote(p *content.Plot) []string {
	axis, factor := 1, p.Box.Stretch()
	if factor < 1 {
		axis, factor = 0, 1/factor
	}
	if factor < 1.01 { // which turns no direction by a third of a degree
		return nil
	}
	name := content.Plain(p.AxisNames[axis])
	return []string{fmt.Sprintf("Not to scale: stretched %s× along %s.", notation.Rounded(factor, 3), name)}
}

func scaleNote(height plot.Scale) []string {
	switch {
	case !height.Log:
		return nil
	case height.Knee == 0:
		return []string{"The height is on a log scale."}
	}
	knee := notation.Rounded(height.Knee, 1)
	return []string{"The height is on a log scale, but linear within " + knee + "\u00a0of\u00a00."}
}

// clippingNote says at which heights the box cuts the surface off.
func clippingNote(height plot.Scale, clipped [2]bool) []string {
	var ends []string
	digits := 6 + int(max(math.Log10(max(-height.Lo, height.Hi)/(height.Hi-height.Lo)), 0))
	if clipped[1] {
		ends = append(ends, "above\u00a0"+notation.Rounded(height.Hi, digits))
	}
	if clipped[0] {
		ends = append(ends, "below\u00a0"+notation.Rounded(height.Lo, digits))
	}
	if ends == nil {
		return nil
	}
	return []string{"Striped: cut off " + strings.Join(ends, " and ") + "."}
}

// resolutionNote warns of a surface that changes faster than its samples can show.
func resolutionNote(p *content.Plot) []string {
	switch p.Land.Resolution(&p.Box) {
	case plot.Aliased:
		size := p.Land.Grid().Size()
		samples := source.SamplesNote(size.X, size.Y)
		return []string{"The formula is too fine for " + samples + ", so some of this shape is false."}
	case plot.Dense:
		return []string{"Its waves are so close that they run together. Narrower ranges show them."}
	}
	return nil
}

func movingNote(p *content.Plot, path int) []string {
	switch {
	case !p.Land.Moving:
		return nil
	case p.Number(len(p.Paths)) > 1:
		return []string{fmt.Sprintf("The surface follows the other parameters of path %d.", p.Number(path))}
	case p.Paths[0].MovesOffPlane():
		return []string{"The surface moves as the other parameters learn."}
	}
	return nil
}

func blowUpNote(p *content.Plot, path int) []string {
	if step, held := p.Land.HeldFrom(path); held {
		const form = "The loss runs away after step\u00a0%d, and the surface stays as it was then."
		return []string{fmt.Sprintf(form, step)}
	}
	if !p.Land.Moving || p.Land.Scene.Surface.Z.Range != nil {
		return nil
	}
	overCeiling := func(point plot.Point) bool { return p.Box.Place(point)[2] > p.Box.Ceiling() }
	if !slices.ContainsFunc(p.Paths[path].Points, overCeiling) {
		return nil
	}
	return []string{"A loss too large for the box takes the surface out through the top."}
}
