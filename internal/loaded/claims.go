package loaded

import (
	"reflect"
	"slices"
	"strings"

	"errorscape/internal/scene"
)

// claim is what some of a built-in's words take for granted. It reports whether that is still so in a scene.
type claim func(s, builtIn Scene) bool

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
	case "xor":
		return claims{title: sameTask, description: race}
	case "iris":
		return claims{title: sameData, description: allOf(sameData, sameModel)}
	}
	return claims{title: sameSurface, description: race}
}

func allOf(parts ...claim) claim {
	return func(s, builtIn Scene) bool {
		return !slices.ContainsFunc(parts, func(part claim) bool { return !part(s, builtIn) })
	}
}

func sameShape(s, builtIn Scene) bool { return s.Traits().HasLesson && s.Shape() == builtIn.Shape() }

// sameTask holds if the same network learns the same patterns, from whatever weights.
func sameTask(s, builtIn Scene) bool {
	alike := func(a, b scene.Layer) bool { return a.Activation == b.Activation }
	return sameShape(s, builtIn) && slices.EqualFunc(s.Network.Layers, builtIn.Network.Layers, alike) &&
		reflect.DeepEqual(s.Network.Patterns, builtIn.Network.Patterns)
}

// sameSurface holds if each point has the built-in's height throughout, whatever the paths and the ranges.
func sameSurface(s, builtIn Scene) bool {
	if builtIn.Equation() != nil {
		bare := strings.NewReplacer(" ", "").Replace
		return bare(s.Surface.Formula) == bare(builtIn.Surface.Formula)
	}
	// A derivation goes through the patterns' shares.
	share := s.Surface.Pattern != 0 || s.Picture.Panel == scene.PanelDerivation && s.Lesson.Step > 0
	if share || !sameTask(s, builtIn) || s.Network.Loss != builtIn.Network.Loss {
		return false
	}
	x, y := s.Weights().Parameters().Axes()
	ownX, ownY := builtIn.Weights().Parameters().Axes()
	// offPlane returns what decides a path's other parameters: where they start, and whether they move.
	offPlane := func(of Scene, path scene.Path) ([]float64, []bool) {
		params := of.StartOf(path)
		frozen, _ := of.Weights().Frozen() // which is valid
		params[x], params[y] = 0, 0
		frozen[x], frozen[y] = false, false
		return params, frozen
	}
	ownParams, ownFrozen := offPlane(builtIn, scene.Path{})
	paths := append(s.Paths.Trained(), scene.Path{})
	return x == ownX && y == ownY && !slices.ContainsFunc(paths, func(path scene.Path) bool {
		params, frozen := offPlane(s, path)
		return !slices.Equal(params, ownParams) || !slices.Equal(frozen, ownFrozen)
	})
}

// inPlot claims that the ranges hold a place that the words point to.
func inPlot(x, y float64) claim {
	holds := func(ends []float64, value float64) bool { return ends == nil || ends[0] <= value && value <= ends[1] }
	return func(s, _ Scene) bool { return holds(s.Surface.X.Range, x) && holds(s.Surface.Y.Range, y) }
}

// sameBalls claims that the balls with these numbers are on show, and go the built-in's way at least as far.
func sameBalls(numbers ...int) claim {
	return func(s, builtIn Scene) bool {
		shown := s.Picture.Shows(scene.PartPaths) && s.Training.Steps >= builtIn.Training.Steps
		return shown && !slices.ContainsFunc(numbers, func(number int) bool {
			index := s.Paths.Numbered(number)
			return index < 0 || s.Paths[index].Hidden || !runsAs(s, index, builtIn, number-1)
		})
	}
}

func samePaths(s, builtIn Scene) bool {
	for index := range builtIn.Paths {
		if len(s.Paths) != len(builtIn.Paths) || !runsAs(s, index, builtIn, index) {
			return false
		}
	}
	return true
}

// runsAs reports whether a path starts and descends as one of another scene does.
func runsAs(s Scene, index int, other Scene, otherIndex int) bool {
	own, others := s.Paths[index], other.Paths[otherIndex]
	descent, otherDescent := s.DescentOf(own), other.DescentOf(others)
	if descent.Batch == 0 { // so that nothing is random
		descent.Seed = otherDescent.Seed
	}
	return slices.Equal(s.StartOf(own), other.StartOf(others)) && reflect.DeepEqual(descent, otherDescent)
}

func asLong(s, builtIn Scene) bool { return s.Training.Steps == builtIn.Training.Steps }

func onlyPlain(s, _ Scene) bool { return s.AllPlain() }

// undecayed holds if no path has weight decay, which gives a valley a minimum.
func undecayed(s, _ Scene) bool {
	return !slices.ContainsFunc(s.Paths, func(path scene.Path) bool { return s.DescentOf(path).WeightDecay != 0 })
}

// sameData holds if the data is the built-in's table.
func sameData(s, builtIn Scene) bool { return s.Model.Data == builtIn.Model.Data }

// sameModel holds if the built-in's network learns on the plane of its own run.
func sameModel(s, builtIn Scene) bool {
	m := s.Model
	onOwnPlane := s.Surface.X.Parameter == "" && (m.Directions == "" || m.Directions == scene.DirectionsPCA)
	whole := !m.HasWeights() && len(m.Target)+len(m.Ignore) == 0
	return onOwnPlane && whole && slices.Equal(m.Hidden, builtIn.Model.Hidden)
}
