package figure_test

import (
	"image"
	"math"
	"slices"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/tests/fixture"
	"errorscape/render"
)

// errorsOf is the root mean square of a picture's differences from a larger one's averages, and the count of those that are plain to see.
func errorsOf(picture, large *image.RGBA) (rms float64, plain int) {
	times := large.Rect.Dx() / picture.Rect.Dx()
	for i, value := range picture.Pix {
		x, y, channel, sum := i%picture.Stride/4, i/picture.Stride, i%4, 0
		for sample := range times * times {
			sum += int(large.Pix[large.PixOffset(x*times+sample%times, y*times+sample/times)+channel])
		}
		gap := float64(sum)/float64(times*times) - float64(value)
		if rms += gap * gap; math.Abs(gap) > 32 {
			plain++
		}
	}
	return math.Sqrt(rms / float64(len(picture.Pix))), plain
}

// A graphics card's way of drawing, the finest mesh multisampled, is both the standard to meet and, at three times the size, the truth.
func TestASoftwareRenderersPictureIsAsTrueAsAMultisampledOne(t *testing.T) {
	near, map2D, bare := fixture.Scene(t, "himmelblau"), fixture.Scene(t, "rosenbrock"), fixture.Scene(t, "saddle")
	near.Camera.Zoom, near.Camera.Elevation, map2D.Camera, bare.Picture.Transparent = 4, 12, scene.TopView(), true
	for name, edited := range map[string]loaded.Scene{
		"1-1-1": fixture.Scene(t, "1-1-1"), "rastrigin": fixture.Scene(t, "rastrigin"), "a cliff": fixture.Scene(t, "4-2-1"), "close": near, "map": map2D, "transparent": bare,
		"poles": fixture.Formula(t, "1/(x^2+y^2) - 1/((x-5)^2+y^2)"), "holes": fixture.Formula(t, "sqrt(sin(x/2)+cos(y/2))"), "steps": fixture.Formula(t, "floor(x/3)+floor(y/4)"),
		"ripples": fixture.Formula(t, "sin(3x)*sin(3y)+x/4"),
	} {
		t.Run(name, func(t *testing.T) {
			edited.Picture.Hide = slices.DeleteFunc(scene.Parts(), func(part string) bool { return part == scene.PartContours || part == scene.PartWalls })
			s, size := newStudio(t, edited, heights.Auto), image.Pt(960, 720)
			s.Driver.Software = true
			quick, _ := s.still(s.Opening(size))
			s.Driver.Software, s.Driver.Samples = false, 4
			truth, _ := s.still(s.Opening(size.Mul(3)))
			multisampled, _ := s.still(s.Opening(size))
			rms, plain := errorsOf(quick, truth)
			usualRMS, usualPlain := errorsOf(multisampled, truth)
			if t.Logf("errors of %.3f, and %d plain ones; multisampled: %.3f and %d", rms, plain, usualRMS, usualPlain); rms > 1.05*usualRMS || plain > usualPlain+50 {
				t.Fail()
			}
		})
	}
}

func TestTheWindowHasASavedPicturesHolesAndPoles(t *testing.T) {
	for _, text := range []string{"tan(x/2)", "1/(x-y^2/5)", "sqrt(49-x^2-y^2)+ln(x^2+y^2-4)"} {
		t.Run(text, func(t *testing.T) {
			s := newStudio(t, fixture.Formula(t, text), heights.Auto)
			s.Driver.Software = true
			frame := s.Opening(image.Pt(1280, 720))
			saved, _ := s.still(frame)
			screen, err := render.NewTarget(frame.Size, 0)
			if err != nil {
				t.Fatal(err)
			}
			defer screen.Release()
			shown := image.NewRGBA(saved.Rect)
			s.draw(frame, screen)
			screen.Read(shown, image.Point{})
			plain := 0
			for i := range saved.Pix {
				if gap := int(saved.Pix[i]) - int(shown.Pix[i]); gap*gap > 100*100 {
					plain++
				}
			}
			if plain > 50 {
				t.Errorf("%d values differ plainly", plain)
			}
		})
	}
}
