package plot

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"

	"errorscape/internal/loaded"
	"errorscape/internal/source"
)

// SameAxis reports whether x, or y, is the same quantity in two landscapes.
func (l *Landscape) SameAxis(other *Landscape, axis int) bool {
	a, b := l.Scene, other.Scene
	parameterOf := func(l *Landscape) string {
		return [2]string{l.Scene.Surface.X.Parameter, l.Scene.Surface.Y.Parameter}[axis]
	}
	switch {
	case l == other || source.Same(l.surface.source, other.surface.source):
		return true
	case !a.SameKind(b), parameterOf(l) != parameterOf(other), l.labels().Axes[axis] != other.labels().Axes[axis]:
		return false
	case l.Progressive():
		return reflect.DeepEqual(a.Model, b.Model) && !l.planeFollowsPaths()
	}
	// A weight on standardised data is in other units.
	return reflect.DeepEqual(a.Model.Standardise, b.Model.Standardise)
}

func (l *Landscape) planeFollowsPaths() bool {
	for index := range l.Paths {
		if l.ChoosesPlane(index) {
			return true
		}
	}
	return false
}

// mostUnlike is how many times its own span of heights a formula may have to stand in, and yet show its shape.
const mostUnlike = 12

// SameMeasure reports whether the heights of two landscapes are the same quantity. It takes no notice of their labels.
// A formula's height is a bare number, so two of those count as the same unless one would press the other flat.
func (l *Landscape) SameMeasure(other *Landscape) bool {
	a, b := l.Scene, other.Scene
	switch {
	case !a.SameKind(b), l.HeightNoun() != other.HeightNoun(), a.Surface.OneVariable() != b.Surface.OneVariable():
		return false
	case l.labels().Measure != other.labels().Measure:
		return false
	case a.Equation() != nil:
		return a.Surface.Formula == b.Surface.Formula || l.likeHeights(other)
	case l.HeightNoun() != "loss":
		return l.labels().Axes[2] == other.labels().Axes[2]
	}
	return lossOf(a) == lossOf(b)
}

// lossKind is all that decides what a loss's numbers mean.
type lossKind struct {
	name       string
	classifies bool
	// target is empty unless the loss is in the units of a table's target, which may be standardised.
	target       string
	standardised bool
}

func lossOf(s loaded.Scene) (kind lossKind) {
	if s.Weights() != nil {
		kind.name = s.Task().Loss.Name
	}
	summary := s.Summary()
	kind.classifies = summary != nil && summary.Classes > 0
	if summary != nil && !kind.classifies {
		kind.target = fmt.Sprint(s.Model.Data, s.Model.Target)
		kind.standardised = summary.Standardised
	}
	return kind
}

func (l *Landscape) likeHeights(other *Landscape) bool {
	a, errA := l.HeightRange()
	b, errB := other.HeightRange()
	return errA == nil && errB == nil && max(a.Hi, b.Hi)-min(a.Lo, b.Lo) <= mostUnlike*min(a.Hi-a.Lo, b.Hi-b.Lo)
}

// RunsAway reports whether the surface moves with a path that blows up, so that its span is of no use to others.
func (l *Landscape) RunsAway() bool {
	blowsUp := func(p Path) bool {
		return p.Diverged() || len(p.losses) > 0 && slices.Max(p.losses) > 10*(1+math.Abs(p.losses[0]))
	}
	return l.Moving && slices.ContainsFunc(l.Paths, blowsUp)
}

// Union returns a scale that holds some others, which are all linear or all logarithmic.
func Union(scales []Scale) Scale {
	lo, hi, small := math.Inf(1), math.Inf(-1), math.Inf(1)
	for _, s := range scales {
		lo, hi, small = min(lo, s.Lo), max(hi, s.Hi), min(small, cmp.Or(s.Knee, s.Lo))
	}
	if widest := slices.IndexFunc(scales, func(s Scale) bool { return s.Lo == lo && s.Hi == hi }); widest >= 0 {
		return scales[widest]
	}
	if scales[0].Log {
		return NewLogScale(lo, hi, small).Rounded()
	}
	return NewScale(lo, hi).Rounded()
}
