package render

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl64"

	"errorscape/camera"
	"errorscape/internal/figure/figuretest"
	"errorscape/internal/loaded"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// magnified is a surface at 1000×, and its height by a formula that owes nothing to the program.
type magnified struct {
	name   string
	scene  loaded.Scene
	x, y   float64
	height func(x, y float64) float64
}

func magnifiedSurfaces(t *testing.T) []magnified {
	rastrigin := func(x, y float64) float64 {
		return 20 + x*x + y*y - 10*math.Cos(2*math.Pi*x) - 10*math.Cos(2*math.Pi*y)
	}
	return []magnified{
		{"a network's slope", fixture.Scene(t, "1-1-1"), 1.3, 2.1, reference.TSS},
		{"a minimum high in the box", fixture.Scene(t, "rastrigin"), -1.9899, 1.9899, rastrigin},
	}
}

// trueSurface is a formula as it stands in a box, in float64.
type trueSurface struct {
	box    *plot.Box
	view   camera.View
	height func(x, y float64) float64
}

func (s trueSurface) valueAt(p mgl64.Vec3) float64 {
	x := s.box.X.Lo + (s.box.X.Hi-s.box.X.Lo)*(p[0]/float64(s.box.Half[0])+1)/2
	y := s.box.Y.Lo + (s.box.Y.Hi-s.box.Y.Lo)*(p[1]/float64(s.box.Half[1])+1)/2
	return s.height(x, y)
}

// clearance is how far a position is above the surface.
func (s trueSurface) clearance(p mgl64.Vec3) float64 {
	return p[2] - plot.BoxHeight*(s.valueAt(p)-s.box.Z.Lo)/(s.box.Z.Hi-s.box.Z.Lo)
}

// unproject returns the position that OpenGL draws at a place in the picture, with a depth from 0 to 1.
func (s trueSurface) unproject(x, y, depth float64) mgl64.Vec3 {
	var matrix mgl64.Mat4
	for i, value := range s.view.Matrix() {
		matrix[i] = float64(value)
	}
	clip := mgl64.Vec3{2*x/float64(s.view.Size[0]) - 1, 1 - 2*y/float64(s.view.Size[1]), 2*depth - 1}
	return mgl64.TransformCoordinate(clip, matrix.Inv())
}

// under returns the value where the line of sight through a place in the picture meets the surface.
func (s trueSurface) under(x, y float64) float64 {
	above := s.unproject(x, y, 0)
	below := above.Add(s.unproject(x, y, 0.5).Sub(above).Normalize().Mul(3 * float64(s.view.Distance)))
	for range 50 {
		if middle := above.Add(below).Mul(0.5); s.clearance(middle) > 0 {
			above = middle
		} else {
			below = middle
		}
	}
	return s.valueAt(above)
}

// compose shows only some parts of the surface.
func (m magnified) compose(t *testing.T, parts ...string) (*picture.Picture, trueSurface) {
	s := m.scene
	s.Picture.Hide = slices.DeleteFunc(scene.Parts(), func(part string) bool { return slices.Contains(parts, part) })
	s.Camera = scene.Camera{Azimuth: 250, Elevation: 55, Aim: scene.Aim{Target: []float64{m.x, m.y}, Zoom: 1000}}
	f := figuretest.New(t, s)
	p := f.Composed(f.Opening(image.Pt(640, 480))).Picture()
	p.Overlay = nil
	return p, trueSurface{box: &f.Plot.Terrain.Box, view: p.Surfaces[0].View, height: m.height}
}

// onEachDriver runs a test with a software renderer's way of drawing, and with a graphics card's.
func onEachDriver(t *testing.T, test func(*testing.T, *Renderer, magnified)) {
	for _, m := range magnifiedSurfaces(t) {
		for _, software := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s, software %v", m.name, software), func(t *testing.T) {
				r := newTestRenderer(t)
				r.Driver.Software = software
				test(t, r, m)
			})
		}
	}
}

// depthsOf returns the rows of a target from the bottom up.
func depthsOf(target *Target) []float32 {
	depths := make([]float32, target.size.X*target.size.Y)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, target.framebuffer)
	gl.ReadPixels(0, 0, int32(target.size.X), int32(target.size.Y), gl.DEPTH_COMPONENT, gl.FLOAT, gl.Ptr(depths))
	return depths
}

// A crack would leave a pixel at the farthest depth, and a seam one at the wrong height.
func TestEveryPixelAtAThousandTimesIsAtItsTrueHeight(t *testing.T) {
	onEachDriver(t, func(t *testing.T, r *Renderer, m magnified) {
		p, truth := m.compose(t)
		pixelsOf(t, r, p)
		var worst float64
		for i, depth := range depthsOf(r.backdrops[0].resolved) {
			x, y := i%p.Size.X, p.Size.Y-1-i/p.Size.X
			if depth == 1 {
				t.Fatalf("no surface at (%d, %d)", x, y)
			}
			if i%7 == 0 {
				position := truth.unproject(float64(x)+0.5, float64(y)+0.5, float64(depth))
				worst = max(worst, math.Abs(truth.clearance(position)))
			}
		}
		pixels := worst * float64(truth.view.Focal()/truth.view.Distance)
		t.Logf("out by at most %.2g of the box, or %.2f pixels", worst, pixels)
		if pixels > 0.5 {
			t.Fail()
		}
	})
}

// lineMiddles returns where a column crosses the middles of the plain, thin lines that only one of two pictures has.
func lineMiddles(with, without *image.RGBA, x int) (middles []float64) {
	added := func(y int) float64 { return float64(with.RGBAAt(x, y).G) - float64(without.RGBAAt(x, y).G) }
	for y := 2; y < with.Rect.Dy()-2; y++ {
		ground := max(added(y-2), added(y+2))
		above, here, below := max(added(y-1)-ground, 0), added(y)-ground, max(added(y+1)-ground, 0)
		if here >= 15 && here > above && here >= below {
			middles = append(middles, float64(y)+0.5+(below-above)/(above+here+below))
		}
	}
	return middles
}

// The contours show the height that the shader works out for each pixel, which is finer than the mesh's.
func TestContoursAtAThousandTimesAreAtRoundHeights(t *testing.T) {
	onEachDriver(t, func(t *testing.T, r *Renderer, m magnified) {
		bare, _ := m.compose(t)
		without := pixelsOf(t, r, bare)
		p, truth := m.compose(t, scene.PartContours)
		with := pixelsOf(t, r, p)
		gaps := plot.ContourGaps(p.Surfaces[0].Backdrop.Contours.Gaps)
		var worst float64
		crossings := 0
		for x := 10; x < p.Size.X; x += 20 {
			for _, y := range lineMiddles(with, without, x) {
				value := truth.under(float64(x)+0.5, y)
				perPixel := math.Hypot(truth.under(float64(x)+1.5, y)-value, truth.under(float64(x)+0.5, y+1)-value)
				// The finest set that may show at this height has all the others.
				z := &truth.box.Z
				least := 0.99 * float64(gaps.At(float32(z.Fraction(value)))) * (z.Hi - z.Lo)
				spacing := math.Pow10(int(math.Ceil(math.Log10(least))))
				if spacing/2 >= least {
					spacing /= 2
				}
				worst = max(worst, math.Abs(math.Remainder(value, spacing))/perPixel)
				crossings++
			}
		}
		t.Logf("%d crossings, out by at most %.2f pixels", crossings, worst)
		if crossings < 40 || worst > 0.5 {
			t.Fail()
		}
	})
}
