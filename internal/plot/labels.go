package plot

import (
	"cmp"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/source"
	"errorscape/internal/teach/notation/mathtext"
)

func (l *Landscape) labels() source.Labels { return source.LabelsOf(l.surface.source) }

// AxisNames returns what x, y and the height are called, as plain text. A parameter is named as in a scene file.
func (l *Landscape) AxisNames() [3]string {
	axes, usual := l.Scene.Surface, l.labels().Axes
	return [3]string{
		cmp.Or(mathtext.Plain(axes.X.Label), axes.X.Parameter, usual[0]),
		cmp.Or(mathtext.Plain(axes.Y.Label), axes.Y.Parameter, usual[1]),
		cmp.Or(mathtext.Plain(axes.Z.Label), usual[2]),
	}
}

// MetricName returns the height's name for a file of numbers, whose reader goes by it to tell a loss.
func (l *Landscape) MetricName() string {
	name := l.AxisNames()[2]
	if l.labels().SymbolicLoss && !gridfile.IsLoss(name) {
		return "Loss " + name
	}
	return name
}

// ExplainedVariance returns the share of the variance along an axis, as in "63%", if that is a principal component
// under its own name.
func (l *Landscape) ExplainedVariance(axis int) (share string, found bool) {
	own := [2]string{l.Scene.Surface.X.Label, l.Scene.Surface.Y.Label}
	if axis >= len(own) || own[axis] != "" {
		return "", false
	}
	share = l.labels().Variance[axis]
	return share, share != ""
}

// HeightNoun returns what a sentence calls the height, such as "loss" or "error rate".
func (l *Landscape) HeightNoun() string { return l.labels().Noun }

// HeightIsRate reports whether the height is a share, which may well be exactly 0.
func (l *Landscape) HeightIsRate() bool { return l.surface.properties().Rate }

// Notes returns the source's own lines for under a picture's title.
func (l *Landscape) Notes() []string {
	if describer, ok := l.surface.source.(source.Describer); ok {
		return describer.Notes(l.Scene.Scene)
	}
	return nil
}

// Caveats returns the source's lines without which the picture would mislead.
func (l *Landscape) Caveats() []string { return l.labels().Caveats }

// Marks returns the places that the source names.
func (l *Landscape) Marks() []source.Mark {
	if marked, ok := l.surface.source.(source.Marked); ok {
		return marked.Marks()
	}
	return nil
}
