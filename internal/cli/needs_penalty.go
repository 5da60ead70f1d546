package cli

import "errorscape/internal/scene"

// needsPenalisedLoss is for --l1 and --l2, which act on a height that is the whole loss, and on any descent.
func needsPenalisedLoss(o outcome) string {
	s := o.scene
	switch {
	case o.in(scene.InDescend):
		return needsPathToPrint(o)
	case o.hasPanelAlone():
		return unless(o.panelShowsPaths(), "is for the plot and its paths, and the picture is of a lesson alone")
	case o.in(scene.InWindow), s.Penalty.IsZero(), s.HeightIsPenalised(), o.showsBasins():
		return ""
	case s.Model.Directions == scene.DirectionsHessian && s.Penalty.L2 != 0: // which is in the Hessian
		return ""
	}
	const reason = "adds to the whole loss, which is not the height here, and no path that descends it is shown"
	return unless(o.trainingShapesSurface() || len(s.Paths.Trained()) > 0 && o.showsTraining(), reason)
}

func needsPenalty(o outcome) string {
	switch s := o.scene; {
	case s.Penalty.IsZero():
		return "draws a penalty, and there is none; add --l1 or --l2"
	case !s.HeightIsPenalised():
		return "draws the penalty in the height, and only the whole loss has one"
	}
	return ""
}

// penaltyFlag names the flag that has given the scene a penalty.
func (o *overrides) penaltyFlag() string {
	if o.given.has("l2") && !o.given.has("l1") {
		return "--l2"
	}
	return "--l1"
}
