package rendertest

import (
	"image"
	"math"
	"slices"
	"testing"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func TestTheOutlineIsSmoothEvenInADraft(t *testing.T) {
	d := newDrawn(t, fixture.Scene(t, "1-1-1"))
	blended := func(draft bool) (columns int) {
		frame := d.Opening(figuretest.FullHD())
		frame.Draft = draft
		pixels, view := d.still(frame)
		// Along this stretch of the near edge, dark surface meets the pale floor.
		for w2 := 0.0; w2 < 2; w2 += 0.02 {
			edge := figuretest.OnTSS(view, -10, w2)
			isBlend := func(dy int) bool {
				red := pixels.RGBAAt(edge.X, edge.Y+dy).R
				return red > 80 && red < 230
			}
			if slices.ContainsFunc([]int{-2, -1, 0, 1, 2}, isBlend) {
				columns++
			}
		}
		return columns
	}
	saved, draft := blended(false), blended(true)
	if saved < 80 || draft < 80 {
		t.Errorf("of 100 columns, %d are blended in a saved picture and %d in a draft", saved, draft)
	}
}

// averaged reduces a picture by a whole factor, and returns each channel of each pixel unrounded.
func averaged(large *image.RGBA, factor int) []float64 {
	width := large.Rect.Dx() / factor
	means := make([]float64, len(large.Pix)/(factor*factor))
	for y := range large.Rect.Dy() {
		row := means[y/factor*4*width:]
		for x := range large.Rect.Dx() {
			sums := row[x/factor*4:][:4]
			for channel, value := range large.Pix[large.PixOffset(x, y):][:4] {
				sums[channel] += float64(value)
			}
		}
	}
	for i := range means {
		means[i] /= float64(factor * factor)
	}
	return means
}

// errorsOf returns the root mean square of a picture's errors, and the count of those that are plain to see.
func errorsOf(pixels *image.RGBA, truth []float64) (rms float64, plain int) {
	for i, value := range pixels.Pix {
		gap := truth[i] - float64(value)
		rms += gap * gap
		if math.Abs(gap) > 32 {
			plain++
		}
	}
	return math.Sqrt(rms / float64(len(pixels.Pix))), plain
}

// A graphics card's way of drawing, the finest mesh multisampled, is the standard to meet.
// At three times the size it is also the truth.
func TestASoftwareRenderersPictureIsAsTrueAsAMultisampledOne(t *testing.T) {
	near := fixture.Scene(t, "himmelblau")
	near.Camera.Zoom = 4
	near.Camera.Elevation = 12
	transparent := fixture.Scene(t, "saddle")
	transparent.Picture.Transparent = true
	for name, s := range map[string]loaded.Scene{
		"1-1-1":       fixture.Scene(t, "1-1-1"),
		"rastrigin":   fixture.Scene(t, "rastrigin"),
		"a cliff":     fixture.Scene(t, "4-2-1"),
		"close":       near,
		"map":         figuretest.FromTop(fixture.Scene(t, "rosenbrock")),
		"transparent": transparent,
		"poles":       fixture.Formula(t, "1/(x^2+y^2) - 1/((x-5)^2+y^2)"),
		"holes":       fixture.Formula(t, "sqrt(sin(x/2)+cos(y/2))"),
		"steps":       fixture.Formula(t, "floor(x/3)+floor(y/4)"),
		"ripples":     fixture.Formula(t, "sin(3x)*sin(3y)+x/4"),
	} {
		t.Run(name, func(t *testing.T) {
			d := newDrawn(t, showingOnly(s, scene.PartContours, scene.PartWalls))
			size := image.Pt(960, 720)
			d.renderer.Driver.Software = true
			quick, _ := d.opening(size)
			d.renderer.Driver.Software = false
			d.renderer.Driver.Samples = 4
			multisampled, _ := d.opening(size)
			large, _ := d.opening(size.Mul(3))

			truth := averaged(large, 3)
			rms, plain := errorsOf(quick, truth)
			usualRMS, usualPlain := errorsOf(multisampled, truth)
			t.Logf("errors of %.3f, and %d plain ones; multisampled: %.3f and %d", rms, plain, usualRMS, usualPlain)
			if rms > 1.05*usualRMS || plain > usualPlain+50 {
				t.Fail()
			}
		})
	}
}

func TestTheWindowHasASavedPicturesHolesAndPoles(t *testing.T) {
	for _, text := range []string{"tan(x/2)", "1/(x-y^2/5)", "sqrt(49-x^2-y^2)+ln(x^2+y^2-4)"} {
		t.Run(text, func(t *testing.T) {
			d := newDrawn(t, fixture.Formula(t, text))
			d.renderer.Driver.Software = true
			frame := d.Opening(figuretest.HD())
			saved, _ := d.still(frame)
			screen := d.newScreen(frame.Size)
			d.draw(frame, screen)
			plain := 0
			for i, value := range read(screen).Pix {
				gap := int(saved.Pix[i]) - int(value)
				if gap*gap > 100*100 {
					plain++
				}
			}
			if plain > 50 {
				t.Errorf("%d values differ plainly", plain)
			}
		})
	}
}
