package loaded

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
	"errorscape/nn"
)

// claim is what some of a built-in's words take for granted. It reports whether that is still so in a scene.
type claim func(c comparison) bool

// claims holds the claims of one built-in's words. Each label claims [sameSurface].
type claims struct {
	title, description claim
	// captions has one for each stop of the tour.
	captions []claim
}

// claimsOf returns a built-in's claims. Those that are not listed are races on formulas, whose descriptions tell
// the result.
func claimsOf(name string) claims {
	race := allOf(sameSurface, samePaths, asLong)
	switch name {
	case "1-1-1":
		saddle, shallow, deep := inPlot(0, 0), inPlot(6.5, 0.7), inPlot(-4.5, -9)
		return claims{title: sameShape, description: sameSurface, captions: []claim{
			sameSurface,
			allOf(sameSurface, saddle),
			allOf(sameSurface, inPlot(-8, 9), inPlot(6, -8)),
			allOf(sameSurface, saddle, sameBalls(1, 2, 3), onlyPlain),
			allOf(sameSurface, shallow, sameBalls(1)),
			allOf(sameSurface, deep, sameBalls(2, 3)),
			allOf(sameSurface, shallow, deep, undecayed),
		}}
	case "4-2-1":
		return claims{title: sameShape, description: sameTask}
	case "and", "or":
		return claims{title: sameTask, description: sameSurface}
	case "xor", "vanishing":
		return claims{title: sameTask, description: race}
	case "iris", "circles", "spiral":
		return claims{title: sameData, description: allOf(sameData, sameModel)}
	case "line":
		return claims{title: isLine, description: allOf(isLine, sameUnits, samePenalty)}
	}
	return claims{title: sameSurface, description: race}
}

// comparison holds a scene beside the built-in that it quotes.
type comparison struct {
	own, builtIn definedScene
	// showsShare says that the view draws one pattern's share of the loss. Only this differs between a tour's stops.
	showsShare bool
	// sameHeights is worked out once, since nearly every claim needs it.
	sameHeights func() bool
}

// definedScene is a scene's data with its definition.
type definedScene struct {
	*scene.Scene
	definition kind.Definition
}

func define(s Scene) definedScene {
	d := s.Definition()
	return definedScene{d.SceneData(), d}
}

// compare is for a scene that quotes a built-in.
func compare(s Scene) comparison {
	c := comparison{own: define(s), builtIn: define(*s.builtIn)}
	c.sameHeights = sync.OnceValue(func() bool { return sameHeights(c) })
	return c.viewing(s.Picture.View, s.Lesson.Step)
}

// viewing returns the comparison for a view of the scene, at a step of its lesson.
func (c comparison) viewing(view scene.View, lessonStep int) comparison {
	// A derivation goes through the patterns' shares.
	c.showsShare = c.own.Surface.Pattern != 0 || view.Panel == scene.PanelDerivation && lessonStep > 0
	return c
}

func allOf(parts ...claim) claim {
	return func(c comparison) bool {
		return !slices.ContainsFunc(parts, func(part claim) bool { return !part(c) })
	}
}

func sameShape(c comparison) bool {
	return len(c.own.Network.Layers) > 0 &&
		scene.Shape(c.own.Network.Architecture()) == scene.Shape(c.builtIn.Network.Architecture())
}

// sameTask holds if the same network learns the same patterns, from whatever weights.
func sameTask(c comparison) bool {
	alike := func(a, b scene.Layer) bool { return a.Activation == b.Activation }
	return sameShape(c) && slices.EqualFunc(c.own.Network.Layers, c.builtIn.Network.Layers, alike) &&
		reflect.DeepEqual(c.own.Network.Patterns, c.builtIn.Network.Patterns)
}

// sameSurface holds if each point has the built-in's height throughout, whatever the paths and the ranges.
func sameSurface(c comparison) bool { return !c.showsShare && c.sameHeights() }

func samePenalty(c comparison) bool { return c.own.Penalty == c.builtIn.Penalty }

func sameHeights(c comparison) bool {
	if !samePenalty(c) {
		return false
	}
	builtIn, hasWeights := c.builtIn.definition.(kind.Weights)
	if !hasWeights {
		bare := func(formula string) string { return strings.ReplaceAll(formula, " ", "") }
		return bare(c.own.Surface.Formula) == bare(c.builtIn.Surface.Formula)
	}
	if !sameTask(c) || c.own.Network.Loss != c.builtIn.Network.Loss {
		return false
	}
	own := c.own.definition.(kind.Weights)
	x, y := own.Parameters().Axes()
	if builtInX, builtInY := builtIn.Parameters().Axes(); x != builtInX || y != builtInY {
		return false
	}
	// The other parameters must start alike, and must be as free to move.
	ownFrozen, _ := own.Frozen()
	builtInFrozen, _ := builtIn.Frozen()
	builtInStart := c.builtIn.definition.StartOf(scene.Path{})
	for _, path := range append(c.own.Paths.Trained(), scene.Path{}) {
		for i, value := range c.own.definition.StartOf(path) {
			if i != x && i != y && (value != builtInStart[i] || ownFrozen[i] != builtInFrozen[i]) {
				return false
			}
		}
	}
	return true
}

// inPlot claims that the ranges hold a place that the words point to.
func inPlot(x, y float64) claim {
	holds := func(ends []float64, value float64) bool { return ends == nil || ends[0] <= value && value <= ends[1] }
	return func(c comparison) bool { return holds(c.own.Surface.X.Range, x) && holds(c.own.Surface.Y.Range, y) }
}

// sameBalls claims that the balls with these numbers are on show, and go the built-in's way at least as far.
func sameBalls(numbers ...int) claim {
	return func(c comparison) bool {
		shown := c.own.Picture.Shows(scene.PartPaths) && c.own.Training.Steps >= c.builtIn.Training.Steps
		return shown && !slices.ContainsFunc(numbers, func(number int) bool {
			index := c.own.Paths.Numbered(number)
			return index < 0 || c.own.Paths[index].Hidden || !runAlike(c, c.own.Paths[index], c.builtIn.Paths[number-1])
		})
	}
}

func samePaths(c comparison) bool {
	alike := func(own, builtIn scene.Path) bool { return runAlike(c, own, builtIn) }
	return slices.EqualFunc(c.own.Paths, c.builtIn.Paths, alike)
}

// runAlike reports whether a path of the scene starts and descends as one of the built-in does.
func runAlike(c comparison, own, builtIn scene.Path) bool {
	descent := kind.DescentOf(c.own.definition, own)
	builtInDescent := kind.DescentOf(c.builtIn.definition, builtIn)
	if !descent.Random() {
		descent.Seed = builtInDescent.Seed
	}
	return samePenalty(c) && reflect.DeepEqual(descent, builtInDescent) &&
		slices.Equal(c.own.definition.StartOf(own), c.builtIn.definition.StartOf(builtIn))
}

func asLong(c comparison) bool { return c.own.Training.Steps == c.builtIn.Training.Steps }

func onlyPlain(c comparison) bool { return kind.AllPlain(c.own.definition) }

// undecayed holds if no path has weight decay, which gives a valley a minimum.
func undecayed(c comparison) bool {
	decays := func(path scene.Path) bool { return kind.DescentOf(c.own.definition, path).WeightDecay != 0 }
	return !slices.ContainsFunc(c.own.Paths, decays)
}

// sameData holds if the data is the built-in's table.
func sameData(c comparison) bool {
	return c.own.Model.Data == c.builtIn.Model.Data && len(c.own.Model.Points) == 0
}

// isLine holds if the axes are the slope and the intercept of a straight line, through whatever points.
func isLine(c comparison) bool {
	m := &c.own.Model
	isStraight := cmp.Or(m.LastActivation, nn.Linear().Name) == nn.Linear().Name
	return m.Directions == scene.DirectionsParameters && isStraight && m.Loss != nn.BinaryCrossEntropy().Name
}

func sameUnits(c comparison) bool {
	return reflect.DeepEqual(c.own.Model.Standardise, c.builtIn.Model.Standardise)
}

// sameModel holds if the built-in's network learns on the plane of its own run.
func sameModel(c comparison) bool {
	m := &c.own.Model
	onOwnPlane := c.own.Surface.X.Parameter == "" && (m.Directions == "" || m.Directions == scene.DirectionsPCA)
	whole := !m.HasWeights() && len(m.Target)+len(m.Ignore) == 0
	sameOutputs := m.Loss != nn.BinaryCrossEntropy().Name
	return onOwnPlane && whole && sameOutputs && slices.Equal(m.Hidden, c.builtIn.Model.Hidden)
}
