package scene

import "slices"

// Effect says where a flag acts. A command offers only the flags that can act in it, and refuses one whose needs
// are not met, so that no flag is silently ignored.
type Effect struct {
	In Commands
	// Does completes the sentence "it …", for a user who gives the flag to another command.
	Does  string
	Needs []Need
}

// Requires reports whether the effect has a need.
func (e Effect) Requires(need Need) bool { return slices.Contains(e.Needs, need) }

// Commands is a set of the program's commands.
type Commands uint

// The commands that take flags.
const (
	InWindow Commands = 1 << iota
	InRender
	InGrid
	InDescend
	InCycle
	InBench
	InNew
	InScript

	// InPictures is the commands that draw, and InLandscapes those that need a surface.
	InPictures   = InWindow | InRender | InBench
	InLandscapes = InPictures | InGrid | InDescend
)

// Need is something that a command's result must have for a setting to change it. Package cli has the test and the
// message of each.
type Need int

const (
	// NeedPlot is met unless the picture is of the panel alone.
	NeedPlot Need = iota
	// NeedSurface is met unless the plot is a curve.
	NeedSurface
	// NeedSamples is met by a surface, and by a curve that is cut from a grid.
	NeedSamples
	// NeedCurveParts is met unless the plot is a curve, and lacks a part that is to be hidden or shown.
	NeedCurveParts
	// NeedSection is met where there is a plot to cut, or a section in the panel.
	NeedSection
	// NeedColourMap is met where the plot is coloured by its heights, and not by its basins.
	NeedColourMap
	// NeedPlotBox is also met where the plot's box decides what has become of a path.
	NeedPlotBox
	// NeedHeights is met where the surface is sampled.
	NeedHeights
	// NeedScale is met where heights are drawn or interpolated.
	NeedScale
	// NeedHiddenLayer is met unless a new network has a single layer.
	NeedHiddenLayer
	// NeedModelTraining is met where a model of more than two parameters may be trained.
	NeedModelTraining
	// NeedPathToPrint is met unless descend has no path.
	NeedPathToPrint
	// NeedSteps is met where the length of a descent shows.
	NeedSteps
	// NeedOneView is met unless a tour is played, whose stops have views of their own.
	NeedOneView
	// NeedPerspective is met unless the view is from the top.
	NeedPerspective
	// NeedRide is met where there is a ball to follow, and no other flag places the camera.
	NeedRide
	// NeedMovingGrid is met unless grid saves a surface that is the same at every step.
	NeedMovingGrid
	// NeedMoment is met where the result shows the paths at one step.
	NeedMoment
	// NeedCycle is met where the result shows one learning cycle.
	NeedCycle
	// NeedFollower is met where something follows the selected path.
	NeedFollower
	// NeedBall is met where a trained path's ball is shown, on a surface along which it steps.
	NeedBall
	// NeedFunctionPanel is met where that panel is shown, or is a key away.
	NeedFunctionPanel
	// NeedLessonToPrint is met unless cycle is asked for a panel that is no lesson.
	NeedLessonToPrint
	// NeedLesson is met where a lesson is on show.
	NeedLesson
	// NeedChain is met where that lesson is a cycle.
	NeedChain
	// NeedLessonStep is met where the result shows one step of a lesson.
	NeedLessonStep
	// NeedResults is met where a lesson's results can be hidden.
	NeedResults
	// NeedTransparency is met by a format that has an alpha channel.
	NeedTransparency
	// NeedPage is met where the size is a physical one.
	NeedPage
	// NeedPixels is met where it is not.
	NeedPixels
	// NeedResolution is met by a physical size, and by a format that records its dpi.
	NeedResolution
	// NeedEmbedding is met by a format that holds a scene.
	NeedEmbedding
	// NeedContours is met where the height's contours are drawn, or are a key away.
	NeedContours
	// NeedParts is met where the parts to hide or show can be.
	NeedParts
	// NeedPanelOfPlots is met where a panel stands beside several plots.
	NeedPanelOfPlots
	// NeedTitle is met where a title is shown.
	NeedTitle
	// NeedAxisName is met where the axis's name is shown or saved.
	NeedAxisName
	// NeedPenalisedLoss is met where the whole loss is drawn or descended.
	NeedPenalisedLoss
	// NeedPenalty is met where the surface has a penalty in it.
	NeedPenalty
	// NeedTestMetrics is met where a test set is measured or drawn.
	NeedTestMetrics
)

// Acting is an [Effect].
func Acting(in Commands, does string, needs ...Need) Effect {
	return Effect{In: in, Does: does, Needs: needs}
}

// Styling is the effect of a flag that changes only how a picture looks.
func Styling(needs ...Need) Effect {
	return Acting(InPictures, "changes how the picture looks", needs...)
}

// PlacingCamera is the effect of a flag that moves the camera.
func PlacingCamera(needs ...Need) Effect {
	return Acting(InPictures, "places the camera", append([]Need{NeedOneView, NeedPlot, NeedSurface}, needs...)...)
}

// ReadingFiles is the effect of a flag in [GroupModel].
func ReadingFiles(needs ...Need) Effect {
	return Acting(InLandscapes, "says how a surface is made from files", needs...)
}
