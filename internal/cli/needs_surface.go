package cli

import (
	"cmp"
	"slices"

	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
)

// These are the needs of the flags for the surface and its paths.

// needsHiddenLayer lets a --model of one layer pass, so that one command serves files of any depth.
// [call.settle] then prints a note.
func needsHiddenLayer(o outcome) string {
	const reason = "goes between layers, and this network has no hidden one; --last-activation follows the last"
	summary := o.scene.Summary()
	return unless(summary == nil || summary.Layers > 1 || summary.Checkpoints > 0, reason)
}

func needsModelTraining(o outcome) string {
	s := o.scene
	if s.Model.Directions == scene.DirectionsParameters {
		return "is for larger networks; a slope and an intercept are always trained in float64"
	}
	return unless(o.in(scene.InWindow) || !s.Model.HasWeights() || len(s.Paths.Trained()) > 0, noTrainedPath)
}

// needsTestMetrics is met by any picture of a model's weights, which gives their metrics.
func needsTestMetrics(o outcome) string {
	s := o.scene
	switch {
	case o.in(scene.InWindow), s.Model.ShowsTestSet(), s.Surface.OneVariable():
		return ""
	case o.in(scene.InGrid):
		return "has no part in these heights; add --height test-loss or test-error"
	case s.Model.Directions == scene.DirectionsParameters:
		const reason = "is not measured over a slope and an intercept; add --panel function, or --height test-loss"
		return unless(o.in(scene.InRender) && s.Picture.Panel == scene.PanelFunction, reason)
	}
	return ""
}

func needsPathToPrint(o outcome) string {
	const reason = "changes the paths that descend prints, and there is none; add one with --optimizer or --start"
	return unless(!o.in(scene.InDescend) || len(o.scene.Paths) > 0, reason)
}

func needsHeights(o outcome) string {
	if o.in(scene.InBench) { // which also times the heights alone
		return ""
	}
	return needsSection(o)
}

func needsComputedHeights(o outcome) string {
	shaded := o.drawing.backend == source.Compute || o.drawing.backend == source.Fragment
	const reason = "chooses a shader for a network, a model or a formula; a stored grid is interpolated on the CPU"
	return unless(!shaded || !o.scene.Traits().Interpolated, reason)
}

// needsPlotBox is for the plot's box, by which the descent panel and descend judge what became of a path.
func needsPlotBox(o outcome) string {
	if o.in(scene.InDescend) {
		return unless(len(o.scene.Paths.Trained()) > 0, "is for judging a trained path here, and there is none")
	}
	if o.hasDescentPanel() {
		return ""
	}
	return needsHeights(o)
}

// needsScale counts a stored grid's numbers too, since it is interpolated on its scale.
func needsScale(o outcome) string {
	const only = "sets the scale on which heights are drawn, or a stored grid is interpolated for --grid or for a path"
	stored, trains := o.scene.Traits().Interpolated, len(o.scene.Paths.Trained()) > 0
	switch {
	case o.in(scene.InGrid):
		return unless(stored && (o.given.has("grid") || trains && o.gridHasPath()), only)
	case o.in(scene.InDescend):
		return unless(stored && len(o.scene.Paths) > 0, only)
	}
	return needsPlotBox(o)
}

func needsAxes(o outcome) string {
	derives := o.scene.Picture.Panel == scene.PanelDerivation
	switch {
	case derives || o.given.has("start"):
		return ""
	case o.in(scene.InCycle):
		return "names the two parameters of --start or of --panel derivation, and there is neither"
	case o.in(scene.InDescend):
		return ""
	}
	return needsPlotBox(o)
}

// needsNumbersInUse is for --set, each of whose numbers has needs of its own.
func needsNumbersInUse(o outcome) (reason string) {
	if o.overrides.paths.assignedRates != nil {
		reason = needsRate(o)
	}
	if reason != "" || o.scene.Numbers() == nil || o.overrides.assignments == nil {
		return reason
	}
	if o.hasPanelAlone() && o.scene.HasGuest() {
		return "changes the surface's network, and the panel alone teaches another; name that one as the SOURCE"
	}
	assignments, _ := parseAssignments(o.overrides.assignments) // which have been applied already
	x, y := o.scene.Plane()
	for _, assignment := range assignments {
		number, _ := o.scene.Numbers().Quantity(assignment.Name)
		if number.Kind == quantity.Parameter && (number.Parameter == x || number.Parameter == y) {
			reason = cmp.Or(reason, needsOwnStart(o, scene.Name(number)))
		}
	}
	return reason
}

// needsOwnStart is for a parameter on an axis, whose value is only where the first path starts.
func needsOwnStart(o outcome, name string) string {
	if o.hasOwnLesson() && !o.lessonFollowsBall() { // it then starts from the network's own weights
		return ""
	}
	if o.given.has("start") {
		return name + " and --start each say where a path starts on that axis; leave one out"
	}
	return unless(o.showsTraining(), name+" only moves a path's start, since it is an axis, and no path is shown here")
}

func needsOnePath(o outcome) string {
	paths := o.overrides.paths
	counts := map[string]int{"start": len(paths.starts), "optimizer": len(paths.optimizers), "lr": len(paths.rates)}
	for key, values := range paths.hyperparameters {
		counts[key] = len(values)
	}
	const reason = "makes several paths, and cycle works through one; descend and render take them all"
	return unless(!o.in(scene.InCycle) || counts[o.flag] == 1, reason)
}

func needsStarts(o outcome) string {
	switch {
	case o.showsTraining():
		return ""
	case !o.in(scene.InGrid):
		return "is for the paths, and this picture does not show them"
	case o.surfaceMoves():
		return "is for the paths, and this grid is the surface before any step; add --step, or use descend"
	case o.gridHasPath():
		return "is for the trained paths, and this grid holds the recorded one; select another with --path"
	}
	return "is for the paths, and this grid does not hold them; descend prints them"
}

func needsSteps(o outcome) string { return cmp.Or(needsStepsShown(o), needsStepsToCycle(o)) }

// needsStepsShown is met by basins too, which descend from everywhere.
func needsStepsShown(o outcome) string {
	switch {
	case o.in(scene.InWindow), o.fixedPicture() && (o.showsBasins() || o.hasOwnLesson()):
		return ""
	case len(o.scene.Paths.Trained()) == 0:
		return noTrainedPath
	}
	return needsStarts(o)
}

const noTrainedPath = "is for a path that is trained here, and there is none; add one with --optimizer or --start"

func needsStepsToCycle(o outcome) string {
	s := o.scene
	overrun := o.given.has("lesson-cycle") && !s.HasGuest() && s.Lesson.Cycle-1 > s.Training.Steps
	return unless(!overrun, "ends the paths before --lesson-cycle, which would lengthen them; leave one out")
}

// needsDescent is met wherever a descent is run or described.
func needsDescent(o outcome) string {
	switch {
	case o.in(scene.InWindow | scene.InCycle), o.fixedPicture() && o.showsBasins():
		return ""
	case len(o.scene.Paths.Trained()) == 0:
		return noTrainedPath
	case o.fixedPicture() && o.shows(scene.PartNotes):
		return ""
	}
	return needsStarts(o)
}

func needsRate(o outcome) string {
	if o.fixedPicture() && o.hasOwnLesson() {
		return ""
	}
	if o.scene.Traits().RecordsPaths && len(o.scene.Paths.Trained()) == 0 && !o.scene.Picture.Basins {
		return noTrainedPath
	}
	return needsDescent(o)
}

// anyDescent reports whether something holds of any descent that is run, for a path or for the map of basins.
func (o outcome) anyDescent(holds func(nn.Descent) bool) bool {
	paths := o.scene.Paths.Trained()
	if len(paths) == 0 && o.scene.Picture.Basins {
		paths = []scene.Path{{}}
	}
	return slices.ContainsFunc(paths, func(p scene.Path) bool { return holds(o.scene.DescentOf(p)) })
}

func needsBatches(o outcome) string {
	if o.anyDescent(scene.HyperparameterNamed(scene.ShuffleKey).Acts) {
		return ""
	}
	return "orders the batches, and each step here learns from all patterns; add a smaller --batch"
}

func needsChance(o outcome) string {
	s := o.scene
	if directions := s.Directions(); directions != nil && directions.SeedShapesSurface() {
		return ""
	}
	switch {
	case o.anyDescent(nn.Descent.Random):
		return needsDescent(o)
	case !s.Traits().HasPatterns:
		return "decides batches, first weights and random directions, and " + s.Traits().Name + " has none; add --noise"
	case o.anyDescent(func(d nn.Descent) bool { return d.InOrder }):
		return "decides the order of batches, and these take the patterns in order"
	case s.Directions() != nil:
		return "decides nothing here; it needs --directions random, or a path that is trained with --batch"
	}
	return "decides the order of batches, and each step here learns from all patterns; add a smaller --batch"
}
