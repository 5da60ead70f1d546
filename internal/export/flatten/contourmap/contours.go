package contourmap

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/picture"
)

// contours draws the lines of equal height as contours.glsl and surface.frag do.
func (p *painter) contours() (list draw.List) {
	var thresholds []float32
	var lines []*line
	slopes := p.mesh.slopes()
	for _, contour := range p.Contours.Lines {
		thresholds = append(thresholds, float32(contour.Level-float64(p.projection.origin[2])))
		lines = append(lines, p.contourLine(contour, slopes))
	}
	p.mesh.trace(p.mesh.rises, thresholds, func(index int, r ring) { lines[index].add(r) })
	for _, l := range lines {
		list = append(list, l.strokes()...)
	}
	return list
}

func (p *painter) contourLine(c picture.Contour, slopes []float32) *line {
	strength, widths := p.weight(c)
	full := 255 * strength
	switch {
	case !p.IsDrawing():
		full *= 0.7
	case p.Tint != nil: // as in drawing.frag
		full *= 0.3
	}
	paintAt := func(edge int32, before color.NRGBA) color.NRGBA {
		from, to := p.mesh.ends(edge)
		ink := p.contourInk(c, from)
		ink.A = fadedAlpha(full, p.presence(c, (slopes[from]+slopes[to])/2), before.A)
		return ink
	}
	return &line{width: widths * p.LineWidth, within: p.fine, paintAt: paintAt}
}

// weight returns how strong a contour is, from 0 to 1, and how many line widths wide.
func (p *painter) weight(c picture.Contour) (strength, widths float32) {
	prominence := func(least float64) float32 { return unit(float32((c.Gap - least) / (0.6*c.Gap + 3*least))) }
	gaps, presence := p.Contours.Gaps, unit(float32(c.Gap/c.Least-1))
	switch {
	case p.Contours.Chosen:
		return 1, 1.5
	case p.IsDrawing() && c.Major:
		return 1, 1.3
	case p.IsDrawing():
		return presence, 0.55
	case c.Major:
		weight := prominence(float64(gaps[0][1]))
		return 0.6 + 0.4*weight, 1.15 + 0.8*weight
	}
	var meanGap float32
	for _, knot := range gaps {
		meanGap += knot[1] / float32(len(gaps))
	}
	weight, emphasis := prominence(c.Least), mgl32.Clamp(0.05*float32(c.MajorGap)/meanGap-0.4, 0.1, 1)
	return presence * (0.38 + 0.4*weight*emphasis), 1.3 + 0.25*weight
}

// presence falls to 0 where contours would run together, and on a plateau, where rounding would decide their course.
func (p *painter) presence(c picture.Contour, slope float32) float32 {
	perWidth := slope * p.LineWidth
	if p.Contours.Chosen {
		rise := float32(math.Abs(c.Level - float64(p.projection.origin[2])))
		return smoothstep(1e-7, 1e-6, perWidth/max(rise, 1e-6))
	}
	finest := float32(min(c.Gap, 2*c.Least))
	return smoothstep(2, 6, float32(c.Gap)/perWidth) * smoothstep(2e-5, 2e-4, perWidth/finest)
}

// fadedAlpha takes a line from none to full in a few steps, and keeps the one before until it is well past that.
func fadedAlpha(full, presence float32, before uint8) uint8 {
	const steps = 4
	if presence > 0 && presence < 1 && mgl32.Abs(full*presence-float32(before)) < 0.8*full/steps {
		return before
	}
	return uint8(float64(full)*math.Round(float64(steps*presence))/steps + 0.5)
}

// contourInk is nearly white where the ground is dark, and otherwise black.
func (p *painter) contourInk(c picture.Contour, vertex int32) color.NRGBA {
	if p.IsDrawing() {
		return p.Ink
	}
	if p.Tint == nil && c.Level < 0.47 || p.Tint != nil && p.brightness(vertex) < 0.42 {
		return color.NRGBA{R: 204, G: 255, B: 255}
	}
	return color.NRGBA{}
}

func unit(value float32) float32 { return mgl32.Clamp(value, 0, 1) }

func smoothstep(from, to, value float32) float32 {
	share := unit((value - from) / (to - from))
	return share * share * (3 - 2*share)
}
