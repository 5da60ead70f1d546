package cli

import "errorscape/internal/scene"

// These are the needs that a curve does not meet.

// curved is true where the plot is a curve, and no key can change that.
func (o outcome) curved() bool {
	return o.scene.Surface.OneVariable() || o.fixedPicture() && o.scene.Curved()
}

func needsSurface(o outcome) string {
	switch {
	case !o.curved():
		return ""
	case o.scene.Surface.OneVariable() && o.scene.Equation() == nil:
		return "is for a surface, and a line is drawn as a curve"
	case o.scene.Surface.OneVariable():
		return "is for a surface, and a formula in one variable is a curve; give --y a range to make it a surface"
	}
	return "is for a surface, and --along draws a curve; add --panel section to have both"
}

// needsSamples is for --grid, since a curve is sampled as finely as its shape needs. A slow surface's section is cut
// from its grid, and the line between two models has only its samples.
func needsSamples(o outcome) string {
	if counts := o.scene.Surface.Grid; o.in(scene.InGrid) && o.curved() {
		return unless(counts[0] == counts[1], "has a count for y, and a curve has one variable; give one number")
	}
	fromGrid := o.scene.Weights() != nil || o.scene.Summary() != nil
	return unless(fromGrid || !o.curved(), "sets the samples of a surface, and a curve has as many as its shape needs")
}

// needsCurveParts refuses to hide or show what only a surface has.
func needsCurveParts(o outcome) string {
	for _, part := range o.listedParts(o.flag) {
		if reason := needsSurface(o); reason != "" && !scene.CurveHas(part) {
			return part + " " + reason
		}
	}
	return ""
}

// needsSection is for --along.
func needsSection(o outcome) string {
	if o.scene.Picture.Panel == scene.PanelSection {
		return ""
	}
	return needsPlot(o)
}

// showsSection is true if the picture has a section, which passes through the selected ball.
func (o outcome) showsSection() bool {
	s := o.scene
	return s.Picture.Panel == scene.PanelSection || s.Picture.HasAlong() && !o.hasPanelAlone()
}
