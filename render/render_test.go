package render

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/picture"
	"errorscape/internal/platform/offscreen"
)

func newTestRenderer(t *testing.T) *Renderer {
	t.Helper()
	release, err := offscreen.Open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(release)
	r, err := NewRenderer()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Release)
	return r
}

func pixelsOf(t *testing.T, r *Renderer, p *picture.Picture) (pixels *image.RGBA) {
	t.Helper()
	err := r.Bands(p, func(band *image.RGBA) error {
		pixels = band
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return pixels
}

// flatMap is a level surface of one colour, seen from the top as a square of 40 pixels in the middle of a viewport.
// A black line crosses it from left to right.
func flatMap(viewport image.Rectangle, colour, background color.NRGBA) picture.Surface {
	colours := image.NewRGBA(image.Rect(0, 0, 256, 1))
	for x := range 256 {
		colours.Set(x, 0, colour)
	}
	size := vec2(viewport.Max)
	lens := camera.LensFor(size, vec2(viewport.Min).Add(size).Mul(0.5), 100)
	field := &picture.HeightField{Size: image.Pt(2, 2), Levels: []float32{0.5, 0.5, 0.5, 0.5}}
	line := &picture.Lines{Segments: [][2]mgl32.Vec4{{{-1, 0, 0.5, 0}, {1, 0, 0.5, 2}}}}
	black := color.NRGBA{A: 255}
	return picture.Surface{
		Viewport: viewport,
		View: camera.View{
			Pose:     camera.Pose{Azimuth: 270, Elevation: 90, Distance: 5, Lens: lens},
			Size:     size,
			Parallel: 1,
		},
		Backdrop: picture.Backdrop{
			Background: background,
			Mesh:       picture.Mesh{Field: field, Half: mgl32.Vec2{1, 1}, BoxHeight: 1, Ceiling: 1},
			ColourMap:  colours,
			LineWidth:  1,
		},
		Ribbons: []picture.Ribbon{{Lines: line, Until: 1, Core: black, Outline: black, Width: 4}},
	}
}

func opaque(red, green, blue uint8) color.NRGBA { return color.NRGBA{red, green, blue, 255} }

func TestEachSurfaceKeepsToItsViewport(t *testing.T) {
	red, blue, grey, white := opaque(255, 0, 0), opaque(0, 0, 255), opaque(99, 99, 99), opaque(255, 255, 255)
	green, black := opaque(0, 255, 0), opaque(0, 0, 0)
	p := &picture.Picture{Size: image.Pt(200, 100), Background: green, Surfaces: []picture.Surface{
		flatMap(image.Rect(0, 0, 100, 60), red, grey),
		flatMap(image.Rect(120, 40, 200, 100), blue, white),
	}}
	r := newTestRenderer(t)
	for _, software := range []bool{true, false} {
		r.Driver.Software = software
		pixels := pixelsOf(t, r, p)
		for at, want := range map[image.Point]color.NRGBA{
			{31, 11}: red, {68, 48}: red, {28, 11}: grey, {99, 59}: grey,
			{141, 51}: blue, {178, 88}: blue, {182, 88}: white, {120, 40}: white,
			{100, 59}: green, {119, 40}: green, {50, 60}: green, {160, 39}: green,
			// Each line has grown half way.
			{40, 30}: black, {60, 30}: red, {150, 70}: black, {170, 70}: blue,
		} {
			if got := color.NRGBA(pixels.RGBAAt(at.X, at.Y)); got != want {
				t.Errorf("software %v: the pixel %v is %v, want %v", software, at, got, want)
			}
		}
	}
}

func TestARendererKeepsOnlyWhatTheLastPictureUsed(t *testing.T) {
	r := newTestRenderer(t)
	r.Driver.Software = true // so that a backdrop has a silhouette
	left := flatMap(image.Rect(0, 0, 50, 50), opaque(255, 0, 0), color.NRGBA{})
	right := flatMap(image.Rect(50, 0, 100, 50), opaque(0, 0, 255), color.NRGBA{})
	show := func(surfaces ...picture.Surface) {
		t.Helper()
		pixelsOf(t, r, &picture.Picture{Size: image.Pt(100, 50), Surfaces: surfaces})
		held := [4]int{
			len(r.backdrops), len(r.meshes.reliefs.values),
			len(r.meshes.shading.colourMaps.values), len(r.lines.segments.values),
		}
		if n := len(surfaces); held != [4]int{n, n, n, n} {
			t.Errorf("for %d surfaces it holds %v backdrops, reliefs, images and lines", n, held)
		}
	}
	show(left, right)
	field := inBoxOf(&left.Backdrop.Mesh, left.Backdrop.Mesh.Field)
	relief, silhouette := r.meshes.reliefs.values[field], r.backdrops[0].silhouette
	left.Ribbons[0].Until = 2
	show(left)
	if r.meshes.reliefs.values[field] != relief || r.backdrops[0].silhouette != silhouette {
		t.Error("an unchanged surface was uploaded or drawn again")
	}
	show(right)
	show()
}

func TestDepthsAreTheMeshesAloneInOnePieceAndInTiles(t *testing.T) {
	s := flatMap(image.Rect(2000, 1000, 2100, 1060), opaque(255, 0, 0), opaque(99, 99, 99))
	s.Balls = []picture.Ball{{Centre: mgl32.Vec3{0, 0, 0.9}, Radius: 25, Core: opaque(0, 0, 0)}}
	p := &picture.Picture{Size: s.Viewport.Max, Surfaces: []picture.Surface{s}, DepthsOnly: true}
	clip := s.View.Matrix().Mul4x1(mgl32.Vec4{0, 0, 0.5, 1})
	ground := 0.5 + 0.5*clip[2]/clip[3]
	r := newTestRenderer(t)
	for _, driver := range []struct {
		software bool
		maxSize  int
	}{{true, 4096}, {false, 4096}, {true, 2099}} {
		r.Driver.Software, r.Driver.MaxSize = driver.software, driver.maxSize
		err := r.Bands(p, func(band *image.RGBA) error {
			for at, want := range map[image.Point]float32{
				{2031, 1011}: ground, {2050, 1030}: ground, {2068, 1048}: ground, {2028, 1030}: 1, {2050, 1052}: 1,
			} {
				if at.In(band.Rect) && mgl32.Abs(picture.Depth(band, at)-want) > 1e-6 {
					t.Errorf("%+v: the depth at %v is %v, want %v", driver, at, picture.Depth(band, at), want)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
