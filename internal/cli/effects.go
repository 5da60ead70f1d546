package cli

import (
	"slices"
	"strings"

	"errorscape/internal/app"
	"errorscape/internal/scene"
)

// commands is a set of the commands that take flags.
type commands uint

const (
	inWindow commands = 1 << iota
	inRender
	inGrid
	inDescend
	inCycle
	inBench
	inNew
	inScript

	inPictures   = inWindow | inRender | inBench
	inLandscapes = inPictures | inGrid | inDescend
)

// effect says what some flags affect. A command offers only the flags that can act in it, and refuses one whose
// needs the outcome does not meet.
type effect struct {
	// flags is their names, with spaces between them.
	flags string
	// does completes "it …", for the user of a command that they are not in.
	does  string
	in    commands
	needs []need
}

// effects has a row for every flag, but for those that [modelEffect] covers.
func effects() []effect {
	return slices.Concat(surfaceEffects(), pathEffects(), momentEffects(), pictureEffects(), outputEffects())
}

// addsUp reports whether a flag may be repeated.
func addsUp(flag string) bool {
	return slices.Contains(strings.Fields("set start optimizer lr label hide show target ignore keep model"), flag)
}

// modelEffect is that of every flag of [options.addModelFlags] that has no row of its own.
func modelEffect() effect {
	return effect{does: "says how a surface is made from files", in: inLandscapes}
}

func surfaceEffects() []effect {
	const inHeights = inPictures | inGrid
	return []effect{
		{"formula", "makes the surface a formula", inLandscapes, nil},
		{"grid-file", "replaces a stored grid", inLandscapes, nil},
		{"activation", modelEffect().does, inLandscapes, []need{needsHiddenLayer}},
		{"directions height", modelEffect().does, inLandscapes, []need{needsPathToPrint}},
		{"set", "changes a number of the scene", inLandscapes | inCycle, []need{needsNumbersInUse}},
		{"plane", "chooses the axes", inLandscapes | inCycle, []need{needsAxes, needsPathToPrint}},
		{"x y", "sets the range of an axis", inLandscapes, []need{needsPlotOrFates}},
		{"z", "sets the plot's range of heights", inPictures | inDescend, []need{needsPlotOrFates}},
		{"scale", "sets the scale on which heights are drawn", inLandscapes, []need{needsScale}},
		{"pattern", "makes the height one pattern's loss", inLandscapes, []need{needsPlotOrFates}},
		{"grid", "sets where the surface is sampled", inHeights, []need{needsHeights}},
		{"backend", "chooses what computes the surface", inHeights, []need{needsHeights, needsComputedHeights}},
	}
}

func pathEffects() []effect {
	const inPaths = inLandscapes | inCycle
	all := []effect{
		{"start", "starts a path", inPaths, []need{needsStarts, needsOnePath}},
		{"optimizer", "chooses the paths' optimizers", inPaths, []need{needsDescent, needsOnePath}},
		{"lr", "sets the learning rate", inPaths, []need{needsRate, needsOnePath}},
		{"steps", "sets the length of the paths", inLandscapes, []need{needsSteps, needsStepsToCycle}},
		// These two can make a path plain, as cycle needs it.
		{"batch weight-decay", "tunes the paths' descent", inPaths, []need{needsDescent}},
		{"seed", "decides what is random", inLandscapes, []need{needsChance, needsPathToPrint}},
	}
	for _, knob := range scene.Knobs() {
		if !knob.Universal() {
			const does = "tunes an optimizer other than gd"
			all = append(all, effect{flagName(knob), does, inLandscapes, []need{needsDescent}})
		}
	}
	return all
}

func momentEffects() []effect {
	const inMoments = inPictures | inGrid
	return []effect{
		{"stop", "takes the view of a tour's stop", inMoments, []need{needsOneView, needsMovingGrid}},
		{"step", "chooses the moment on show", inMoments, []need{needsOneView, needsMovingGrid, needsMoment}},
		{"path", "selects the path that is followed", inMoments, []need{needsFollower}},
		{"panel", "chooses the panel or the lesson", inPictures | inCycle, []need{needsHandoutOfPanel}},
		{"panel-only", "lets the panel fill the picture", inPictures, nil},
		{"lesson-step", "chooses the step that the panel shows", inPictures, []need{needsOneView, needsOneLessonStep}},
		{"lesson-cycle", "chooses a cycle", inMoments | inCycle, []need{needsOneView, needsMovingGrid, needsCycle}},
		{"hold-back", "hides a lesson's results", inPictures | inCycle, []need{needsResults}},
	}
}

func pictureEffects() []effect {
	const camera, looks = "places the camera", "changes how the picture looks"
	return []effect{
		{"view look-at zoom", camera, inPictures, []need{needsOneView, needsPlot}},
		{"lens", camera, inPictures, []need{needsOneView, needsPlot, needsPerspective}},
		{"size theme text-size font", looks, inPictures, nil},
		{"transparent", looks, inPictures, []need{needsSoftEdges}},
		{"colours field basins", looks, inPictures, []need{needsPlot}},
		{"arrows", looks, inPictures, []need{needsBall}},
		{"hide show", looks, inPictures, []need{needsPlot, needsParts}},
		{"title", "sets the title", inPictures | inCycle, []need{needsTitle}},
		{"caption", "adds words to the picture", inPictures, []need{needsOneView}},
		{"label", "adds words to the picture", inPictures, []need{needsOneView, needsPlot}},
		{"x-label y-label z-label", "names an axis", inPictures | inGrid, []need{needsAxisName}},
	}
}

func outputEffects() []effect {
	return []effect{
		{"output", "names the file to write", inRender | inGrid | inDescend | inCycle | inNew | inScript, nil},
		{"descent lesson seconds fps", "is for a movie", inRender, []need{needsMovie}},
		{"orbit", "is for a movie", inRender, []need{needsMovie, needsPlot}},
		{"tour", "plays the scene's tour", inWindow | inRender, []need{needsMovie}},
		{"each", "makes numbered slides", inRender, []need{needsNumberedFiles}},
		{app.ChildFlag, "is how the window exports", inRender, nil},
		{"embed", "says how much of its scene a PNG holds", inWindow | inRender, []need{needsPNG}},
		{"present", "opens in full screen", inWindow, nil},
		{"timings", "times each frame on screen", inWindow, nil},
		{"cycles format", "shapes a handout", inCycle, nil},
		{"digits", "rounds a handout's numbers", inCycle, []need{needsRounding}},
	}
}
