package cli

import (
	"cmp"
	"fmt"
	"strconv"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// need returns nothing if an outcome has what a flag acts on. Otherwise it returns the words that follow the
// flag's name in its refusal: why it would do nothing, and what to do about it.
type need func(outcome) string

// needNamed returns the test of a need that a setting has.
func needNamed(name scene.Need) need {
	return [...]need{
		scene.NeedPlot:          needsPlot,
		scene.NeedSurface:       needsSurface,
		scene.NeedSamples:       needsSamples,
		scene.NeedCurveParts:    needsCurveParts,
		scene.NeedSection:       needsSection,
		scene.NeedColourMap:     needsColourMap,
		scene.NeedPlotBox:       needsPlotBox,
		scene.NeedHeights:       needsHeights,
		scene.NeedScale:         needsScale,
		scene.NeedHiddenLayer:   needsHiddenLayer,
		scene.NeedModelTraining: needsModelTraining,
		scene.NeedPathToPrint:   needsPathToPrint,
		scene.NeedSteps:         needsSteps,
		scene.NeedOneView:       needsOneView,
		scene.NeedPerspective:   needsPerspective,
		scene.NeedRide:          needsRide,
		scene.NeedMovingGrid:    needsMovingGrid,
		scene.NeedMoment:        needsMoment,
		scene.NeedCycle:         needsCycle,
		scene.NeedFollower:      needsFollower,
		scene.NeedBall:          needsBall,
		scene.NeedFunctionPanel: needsFunctionPanel,
		scene.NeedLessonToPrint: needsLessonToPrint,
		scene.NeedLesson:        needsLesson,
		scene.NeedChain:         needsChain,
		scene.NeedLessonStep:    needsLessonStep,
		scene.NeedResults:       needsResults,
		scene.NeedTransparency:  needsTransparency,
		scene.NeedPage:          needsPage,
		scene.NeedPixels:        needsPixels,
		scene.NeedResolution:    needsResolution,
		scene.NeedEmbedding:     needsEmbedding,
		scene.NeedContours:      needsContours,
		scene.NeedParts:         needsParts,
		scene.NeedPanelOfPlots:  needsPanelOfPlots,
		scene.NeedTitle:         needsTitle,
		scene.NeedAxisName:      needsAxisName,
		scene.NeedPenalisedLoss: needsPenalisedLoss,
		scene.NeedPenalty:       needsPenalty,
		scene.NeedTestMetrics:   needsTestMetrics,
	}[name]
}

// unless is a need's reason, unless the need is met.
func unless(met bool, reason string) string {
	if met {
		return ""
	}
	return reason
}

// refuseIdle refuses the first flag that would change nothing in an outcome.
func refuseIdle(o outcome) error {
	for _, f := range givenFlags(o.cmd) {
		if isSwitchedOff(f) && !f.actsWhenOff {
			continue
		}
		o.flag = f.name
		if reason := unmet(o, f.needs); reason != "" {
			return fmt.Errorf("%s %s", f.spelling(), reason)
		}
	}
	return nil
}

// isSwitchedOff is true of --field=false, which holds even where there could be no field.
func isSwitchedOff(f flagValue) bool {
	on, err := strconv.ParseBool(f.given.texts(f.name)[0])
	return f.form == "" && err == nil && !on
}

// unmet returns the reason of the first need that an outcome lacks. It is enough that one stop of a tour, or one
// plot, meets all.
func unmet(o outcome, needs []need) string {
	var reason string
	for _, view := range viewsOf(o) {
		o.scene = view
		reason = ""
		for _, need := range needs {
			reason = cmp.Or(reason, need(o))
		}
		if reason == "" {
			break
		}
	}
	return reason
}

// viewsOf returns the scene at each stop of a tour that is rendered, or else the scene itself. Each comes after the
// plots of the scenes that it holds.
func viewsOf(o outcome) []loaded.Scene {
	wholes := []loaded.Scene{o.scene}
	if o.in(scene.InRender) && o.frames.ofTour() && len(o.scene.Tour) > 0 {
		wholes = nil
		for _, stop := range o.scene.Tour {
			wholes = append(wholes, o.scene.At(stop))
		}
	}
	var views []loaded.Scene
	for _, whole := range wholes {
		for _, plot := range whole.Plots() {
			if plot.Source > 0 {
				views = append(views, plot.Scene)
			}
		}
		views = append(views, whole)
	}
	return views
}
