package flatten_test

import (
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/draw/polyline"
	"errorscape/internal/export/flatten"
	"errorscape/internal/picture"
)

func red() color.NRGBA { return color.NRGBA{R: 255, A: 255} }

// hill is the pixels of a mesh that hides all behind it.
func hill() image.Rectangle { return image.Rect(180, 100, 240, 160) }

// rasteriseHill hands the picture over in two bands.
func rasteriseHill(p *picture.Picture, receive func(*image.RGBA) error) error {
	whole := image.NewRGBA(image.Rectangle{Max: p.Size})
	for i := range p.Size.X * p.Size.Y {
		if onHill := image.Pt(i%p.Size.X, i/p.Size.X).In(hill()); onHill != p.DepthsOnly {
			binary.NativeEndian.PutUint32(whole.Pix[4*i:], math.MaxUint32)
		}
	}
	band := func(top, bottom int) *image.RGBA {
		return whole.SubImage(image.Rect(0, top, p.Size.X, bottom)).(*image.RGBA)
	}
	return errors.Join(receive(band(0, 120)), receive(band(120, p.Size.Y)))
}

// at returns the point that shows at a pixel. The view looks along −x, with 100 pixels to a unit.
func at(x, y float32) mgl32.Vec3 { return mgl32.Vec3{0, (x - 200) / 100, (100 - y) / 100} }

func flattened(t *testing.T, s picture.Surface) draw.List {
	t.Helper()
	s.Viewport = image.Rect(0, 0, 400, 200)
	s.View = camera.View{Pose: camera.Pose{Distance: 4}, Size: mgl32.Vec2{400, 200}}
	s.Backdrop.LineWidth = 1
	list, err := flatten.Picture(&picture.Picture{Size: s.Viewport.Max, Surfaces: []picture.Surface{s}}, rasteriseHill)
	if err != nil {
		t.Fatal(err)
	}
	return list[0].(draw.Clip).List
}

func ribbonThrough(points ...mgl32.Vec3) picture.Ribbon {
	lines := &picture.Lines{}
	for i, point := range points[1:] {
		lines.Segments = append(lines.Segments, [2]mgl32.Vec4{points[i].Vec4(float32(i)), point.Vec4(float32(i + 1))})
	}
	return picture.Ribbon{Lines: lines, Until: float32(len(points)), Core: red(), Width: 4, HiddenOpacity: 0.5}
}

// contours returns those of the strokes that a test picks, but for dots.
func contours(list draw.List, pick func(draw.Stroke) bool) (found []draw.Contour) {
	for _, op := range list {
		if stroke, is := op.(draw.Stroke); is && pick(stroke) {
			for _, c := range stroke.Shape.(draw.Path) {
				if len(c.Points) > 2 || c.Points[0] != c.Points[1] {
					found = append(found, c)
				}
			}
		}
	}
	return found
}

func isSolid(s draw.Stroke) bool { return s.Paint == red() }

func checkSpans(t *testing.T, what string, got []draw.Contour, want ...[2]float32) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: got %v, want spans %v", what, got, want)
	}
	for i, c := range got {
		span := mgl32.Vec2{c.Points[0][0], c.Points[len(c.Points)-1][0]}
		if span.Sub(want[i]).Len() > 1 {
			t.Errorf("%s: a line spans %v, want %v", what, span, want[i])
		}
	}
}

func TestTheImageIsCroppedToTheMesh(t *testing.T) {
	got := flattened(t, picture.Surface{})[0].(draw.Image)
	if got.Pixels.Rect != hill().Inset(-1) || got.Rect != draw.XYWH(179, 99, 62, 62) {
		t.Errorf("the image has the pixels %v, at %v", got.Pixels.Rect, got.Rect)
	}
}

func TestARibbonIsDashedBehindAHillAndEndsWhereItHasGrown(t *testing.T) {
	r := ribbonThrough(at(100, 130), at(300, 130), at(380, 130))
	r.Until = 1.5
	list := flattened(t, picture.Surface{Ribbons: []picture.Ribbon{r}})
	checkSpans(t, "seen", contours(list, isSolid), [2]float32{100, 180}, [2]float32{240, 340})
	isFaintDashes := func(s draw.Stroke) bool { return s.Dashes != nil && s.Paint.A <= 128 && s.Width < r.Width/2 }
	checkSpans(t, "hidden", contours(list, isFaintDashes), [2]float32{180, 240})
}

func TestARibbonThatPassesTheEyeIsCutOff(t *testing.T) {
	r := ribbonThrough(at(100, 50), at(100, 50).Add(mgl32.Vec3{8, 0, 0}))
	checkSpans(t, "seen", contours(flattened(t, picture.Surface{Ribbons: []picture.Ribbon{r}}), isSolid),
		[2]float32{100, -20})
}

func TestALongRibbonKeepsOnlyWhatShows(t *testing.T) {
	const steps = 100_000
	var straight, bouncing []mgl32.Vec3
	for i := range steps {
		straight = append(straight, at(10+380*float32(i)/steps, 50))
		bouncing = append(bouncing, at(100+50*float32(i%2), 50+10*float32(i%2)))
	}
	for name, points := range map[string][]mgl32.Vec3{"straight": straight, "bouncing": bouncing} {
		kept := 0
		list := flattened(t, picture.Surface{Ribbons: []picture.Ribbon{ribbonThrough(points...)}})
		for _, c := range contours(list, isSolid) {
			kept += len(c.Points)
		}
		if kept < 2 || kept > steps/200 {
			t.Errorf("a %s ribbon keeps %d points of %d", name, kept, steps)
		}
	}
}

func TestAWanderingRibbonIsThinnedAndStillCoversItsPoints(t *testing.T) {
	const steps = 20_000
	random := rand.New(rand.NewPCG(1, 2))
	var pixels, points []mgl32.Vec3
	for range steps {
		pixel := mgl32.Vec3{80 + 10*float32(random.NormFloat64()), 50 + 10*float32(random.NormFloat64())}
		pixels = append(pixels, pixel)
		points = append(points, at(pixel[0], pixel[1]))
	}
	var kept [][2]mgl32.Vec3
	list := flattened(t, picture.Surface{Ribbons: []picture.Ribbon{ribbonThrough(points...)}})
	for _, c := range contours(list, isSolid) {
		for i, point := range c.Points[1:] {
			kept = append(kept, [2]mgl32.Vec3{c.Points[i].Vec3(0), point.Vec3(0)})
		}
	}
	if len(kept) > steps/10 {
		t.Errorf("%d segments of %d are kept", len(kept), steps)
	}
	for _, pixel := range pixels {
		covers := func(segment [2]mgl32.Vec3) bool {
			distance, _ := polyline.FromChord(segment[0], pixel, segment[1])
			return distance < 2
		}
		if !slices.ContainsFunc(kept, covers) {
			t.Fatalf("the line no longer covers %v", pixel)
		}
	}
}

func TestAHillHidesABallWhollyOrInPart(t *testing.T) {
	// lowestSolid is how far down the ball's own colour reaches, or 0.
	lowestSolid := func(y float32, hiding picture.Hiding) (lowest float32) {
		ball := picture.Ball{Centre: at(210, y), Radius: 10, Core: red(), Hiding: hiding, HiddenOpacity: 0.8}
		list := flattened(t, picture.Surface{Balls: []picture.Ball{ball}})[1:]
		if len(list) == 0 {
			t.Errorf("nothing shows of a ball at %v", y)
		}
		for _, op := range list {
			if fill, is := op.(draw.Fill); is && fill.Paint == red() {
				switch shape := fill.Shape.(type) {
				case draw.Disc:
					lowest = shape.Centre[1] + shape.Radius
				case draw.Path:
					lowest = draw.Bounds(shape[0].Points...).Max[1]
				}
			}
		}
		return lowest
	}
	for _, c := range []struct {
		y      float32
		hiding picture.Hiding
		want   float32
	}{
		{50, picture.HiddenInPart, 60}, {97, picture.HiddenInPart, 100}, {130, picture.HiddenInPart, 0},
		{97, picture.HiddenWhole, 107}, {130, picture.HiddenWhole, 0}, {130, picture.NeverHidden, 140},
	} {
		if got := lowestSolid(c.y, c.hiding); mgl32.Abs(got-c.want) > 0.1 {
			t.Errorf("%+v: the ball is solid down to %v", c, got)
		}
	}
}
