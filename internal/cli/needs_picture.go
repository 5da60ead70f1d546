package cli

import (
	"cmp"
	"slices"
	"strings"

	"errorscape/internal/export"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/source/kind"
)

// These are the needs of the flags for the moment, the picture and the kind of output.

func needsPlot(o outcome) string {
	return unless(!o.hasPanelAlone(), "is for the plot, and the picture is of the panel alone")
}

func needsColourMap(o outcome) string {
	if o.fixedPicture() && o.scene.Picture.Theme == scene.ThemePrint {
		return "colours the heights, and the print theme has only their contours; leave it out"
	}
	if o.fixedPicture() && o.showsBasins() {
		return "colours the heights, and basins have colours of their own; leave it out"
	}
	return needsPlot(o)
}

func needsOneView(o outcome) string {
	return unless(!o.frames.ofTour(), "is for one view, and each stop of a tour has its own; leave out --"+o.flag)
}

func needsPerspective(o outcome) string {
	fromTop := o.fixedPicture() && o.scene.Camera.Elevation == scene.TopView().Elevation
	return unless(!fromTop, "changes the perspective, and the view from the top has none")
}

func needsRide(o outcome) string {
	switch {
	case o.given.has("view"):
		return "chooses its own direction, behind the ball; leave out --view"
	case o.given.has("look-at"):
		return "looks at the ball; leave out --look-at"
	case o.frames.orbit:
		return "and --orbit each move the camera; leave one out"
	}
	return unless(len(o.scene.Paths) > 0, "rides with a ball, and there are no paths")
}

func needsMovingGrid(o outcome) string {
	const reason = "chooses a moment, and this surface is the same at all: only a network that trains " +
		"parameters off its plane moves"
	return unless(!o.in(scene.InGrid) || o.surfaceMoves(), reason)
}

func needsMoment(o outcome) string {
	switch {
	case o.playsDescent():
		return "is for one moment, and these frames go through the steps; leave it out, or save a single picture"
	case len(o.scene.Paths) == 0:
		return "is a moment of the paths, and there are none"
	case !o.fixedPicture():
		return ""
	}
	shown := o.shows(scene.PartPaths) || o.panelShowsPaths() || o.showsSection() || o.rides() ||
		o.surfaceMoves() && !o.hasPanelAlone()
	return unless(shown, "is a moment of the paths, and this picture does not show them")
}

// needsCycle is for --lesson-cycle, which is the ball's moment unless the lesson runs by itself.
func needsCycle(o outcome) string {
	s := o.scene
	switch {
	case !s.Traits().HasLesson:
		return "needs " + kind.LessonSource + ", and the surface is " + s.Traits().Name + "; use --step"
	case o.in(scene.InCycle), !o.in(scene.InGrid) && s.Picture.HasLesson() && !o.lessonFollowsBall():
		return ""
	case o.given.has("step") && !isWithinCycle(*s.Picture.Step, s.Lesson.Cycle):
		return "and --step put the ball at different steps; leave one out"
	}
	return needsMoment(o)
}

func isWithinCycle(step float64, cycle int) bool {
	return step >= float64(cycle-1) && step <= float64(cycle)
}

func needsFollower(o outcome) string {
	s := o.scene
	if s.Picture.Path == 1 || o.in(scene.InWindow) || o.rides() || o.surfaceFollowsPath() && !o.hasPanelAlone() {
		return ""
	}
	if o.in(scene.InGrid) {
		const reason = "selects the path that a moving surface follows, or that a model's or a stored grid's " +
			".npz holds, and this grid has neither"
		return unless(o.gridHasPath(), reason)
	}
	// Among paths that descend in different ways, the selected one is drawn on top and makes the basins.
	differs := func(p scene.Path) bool { return !edit.DescendAlike(s, p, s.Paths[0]) }
	racing := slices.ContainsFunc(s.Paths, differs) && (o.shows(scene.PartPaths) || o.showsBasins())
	followed := o.panelShowsPaths() || o.showsSection() || o.curved() && o.shows(scene.PartPaths) ||
		s.Picture.HasArrows() && o.shows(scene.PartPaths)
	const reason = "selects the path that the camera, the panel, the arrows or a moving surface follow, and " +
		"nothing here follows one; add --follow, --panel descent or --arrows"
	return unless(racing || followed, reason)
}

func needsPanelOfPlots(o outcome) string {
	if !o.scene.HasSeveralPlots() {
		return "selects one of several plots, and there is only one; add --split or another SOURCE"
	}
	hasPanel := o.scene.Picture.Panel != "" && o.scene.Picture.Panel != scene.PanelNone
	return unless(hasPanel || !o.fixedPicture(), "selects the plot that the panel follows; add --panel")
}

func needsBall(o outcome) string {
	switch {
	case !o.fixedPicture():
		return ""
	case !o.selectedIsTrained():
		return "takes a trained path's step apart, and none is selected; add one with --start, or use --path"
	}
	return unless(o.shows(scene.PartPaths) || o.hasDescentPanel(), "is drawn at a ball, and this picture shows none")
}

func needsFunctionPanel(o outcome) string {
	const reason = "is for the function panel, and the picture has none; add --panel function"
	return unless(!o.fixedPicture() || o.hasFunctionPanel(), reason)
}

func needsLessonToPrint(o outcome) string {
	const reason = "chooses the lesson that is printed: cycle or derivation"
	return unless(!o.in(scene.InCycle) || o.scene.Picture.HasLesson(), reason)
}

func needsLesson(o outcome) string {
	if !o.scene.CanShowLesson() {
		return "is for a lesson, which needs " + kind.LessonSource + "; the surface is " + o.scene.Traits().Name
	}
	return unless(o.scene.Picture.HasLesson(), "is for a lesson, and the picture has none; add --panel cycle")
}

func needsChain(o outcome) string {
	const reason = "is for the learning cycle, and the derivation has its own gradients; use --panel cycle"
	return cmp.Or(needsLesson(o), unless(o.scene.Picture.Panel == scene.PanelCycle, reason))
}

func needsLessonStep(o outcome) string {
	if o.frames.ofLesson() {
		return "is for one step, and these frames go through the lesson; --each lesson:3,7 takes some"
	}
	return needsLesson(o)
}

func needsResults(o outcome) string {
	switch {
	case o.in(scene.InCycle):
		const reason = "makes a question sheet, and JSON is all answers; use text, markdown, latex or pdf"
		return unless(!o.output.format.RawNumbers, reason)
	case o.in(scene.InWindow) && o.scene.Traits().HasLesson:
		return ""
	}
	return needsLesson(o)
}

func needsRounding(o outcome) string {
	const reason = "rounds text, markdown, latex and pdf, and JSON keeps every digit"
	return unless(!o.output.format.RawNumbers, reason)
}

func needsPages(o outcome) string {
	return unless(o.output.format.Paged, "is for a handout on pages; add -o FILE.pdf or -o FILE.tex")
}

func needsFonts(o outcome) string {
	const reason = "is for the words that errorscape draws itself, in a PDF or in Markdown's diagram"
	return unless(!o.in(scene.InCycle) || o.output.format.EmbedsFonts, reason)
}

func needsTransparency(o outcome) string {
	opaque := export.Nouns(func(f export.Format) bool { return !f.Transparency })
	reason := "needs soft edges, which " + opaque + " lacks; save frames such as -o frame-%04d.png"
	return unless(!o.in(scene.InRender) || o.output.format.Transparency, reason)
}

func needsPage(o outcome) string {
	const reason = "is for a size on paper; add one, such as --size 8cmx6cm, or use --text-size"
	return unless(o.scene.Picture.Page != "", reason)
}

func needsPixels(o outcome) string {
	return unless(o.scene.Picture.Page == "", "is for a size in pixels; on paper, use --font-size")
}

func needsResolution(o outcome) string {
	recorded := o.in(scene.InWindow) || o.in(scene.InRender) && !o.output.format.Movie
	const reason = "is for a still, or for a size on paper such as --size 8cmx6cm"
	return unless(recorded || o.scene.Picture.Page != "", reason)
}

func needsParts(o outcome) string {
	for _, part := range o.listedParts("hide") {
		if o.listsPart("show", part) {
			return part + " and --show " + part + " undo each other; leave one out"
		}
	}
	switch {
	case o.fixedPicture() && o.listsPart(o.flag, scene.PartColourBar) && !o.scene.Picture.HasColourScale():
		return scene.PartColourBar + " is for the colours' scale, and the print theme has none; leave it out"
	case !o.fixedPicture() || !o.listsPart(o.flag, scene.PartLegend):
		return ""
	case o.flag == "hide":
		return unless(!o.hasDescentPanel(), "legend is for the plot's own, and the descent panel always has one")
	}
	return unless(o.hasDescentPanel() || o.shows(scene.PartPaths), "legend needs the paths; add --show paths")
}

func needsContours(o outcome) string {
	switch s := o.scene; {
	case !o.fixedPicture():
		return ""
	case o.listsPart("hide", scene.PartContours):
		return "chooses the contours, and --hide leaves them out; leave one of the two out"
	case !s.Picture.Shows(scene.PartContours):
		return "chooses the contours, and the scene hides them; add --show contours"
	case s.Picture.PenaltyContours && s.HeightIsPenalised():
		return "chooses the height's contours, and the penalty's take their place; add --penalty-contours=false"
	}
	return ""
}

func needsTitle(o outcome) string {
	// An empty title hides the part, and any other shows it.
	hides := strings.TrimSpace(o.given.texts("title")[0]) == ""
	switch {
	case hides && o.listsPart("show", scene.PartTitle), !hides && o.listsPart("hide", scene.PartTitle):
		return "and --hide or --show disagree on whether there is a title; leave one out"
	case o.in(scene.InCycle):
		return unless(!hides, "is empty, and a handout always has one")
	case !hides && o.hasOwnLesson() && o.scene.Picture.Panel == scene.PanelCycle:
		return "" // that panel takes the title when it is alone
	}
	return needsPlot(o)
}

func needsAxisName(o outcome) string {
	if o.in(scene.InGrid) {
		height := o.scene.Surface.Z.Label
		named := o.output.format.NamesAxes || height != "" && !gridfile.IsLoss(height) && !o.scene.Traits().HasLesson
		return unless(named, "names an axis, and a CSV's columns are x, y and loss; save an .npz")
	}
	if !o.fixedPicture() || o.hasDescentPanel() || o.showsSection() {
		return ""
	}
	named := o.shows(scene.PartAxes) || o.shows(scene.PartLegend) && o.shows(scene.PartPaths)
	if o.flag == "z-label" {
		named = named || o.shows(scene.PartColourBar) && o.scene.Picture.HasColourScale() ||
			o.scene.Equation() != nil && o.shows(scene.PartTitle)
	}
	return unless(named, "names an axis, and this picture shows neither the axes nor the legend")
}

func needsMovie(o outcome) string {
	if o.frames.each != "" {
		return "is for a movie, and --each makes slides; leave one out"
	}
	reason := "is for a movie; save "
	for _, format := range export.Formats(export.Pictures) {
		if format.Movie {
			reason += format.Article + " " + format.Extension + ", "
		}
	}
	return unless(o.hasFrames(), reason+"or frames such as -o frame-%04d.png")
}

func needsSlides(o outcome) string {
	const reason = "makes several pictures; number them, as in -o slide-%02d.png, or save one .pdf with a page for each"
	return unless(o.output.format.Numbered || o.output.format.Deck, reason)
}

func needsEmbedding(o outcome) string {
	holders := export.Nouns(func(f export.Format) bool { return f.HoldsScene })
	reason := "is for " + holders + ", and no other file holds a scene"
	if o.output.format.Interactive {
		reason = "is for " + holders + "; a page always holds its whole scene"
	}
	return unless(o.in(scene.InWindow) || o.output.format.HoldsScene, reason)
}
