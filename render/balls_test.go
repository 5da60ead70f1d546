package render

import (
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
)

// greyMap is a [flatMap] of 200 pixels a side with no line. Its ground is at z = 0.5, and a unit has 100 pixels.
func greyMap() *picture.Picture {
	whole := image.Rect(0, 0, 200, 200)
	surface := flatMap(whole, opaque(200, 200, 200), opaque(255, 255, 255))
	surface.View.Distance = 1
	surface.View.Target[2] = 0.5
	surface.Ribbons = nil
	return &picture.Picture{Size: whole.Size(), Surfaces: []picture.Surface{surface}}
}

func TestABallIsLitFromTheLeftAndHiddenUnderTheGround(t *testing.T) {
	red, ground := opaque(200, 0, 0), opaque(200, 200, 200)
	r, p := newTestRenderer(t), greyMap()
	draw := func(b picture.Ball, z float32) *image.RGBA {
		b.Centre = mgl32.Vec3{0, 0, z}
		b.Radius = 20
		b.Core = red
		b.Outline = red
		p.Surfaces[0].Balls = []picture.Ball{b}
		return pixelsOf(t, r, p)
	}
	for _, c := range []struct {
		hiding picture.Hiding
		z      float32
		want   color.NRGBA
	}{
		{picture.NeverHidden, -0.3, red},
		{picture.HiddenInPart, 0.5, red}, {picture.HiddenInPart, -0.3, ground},
		{picture.HiddenWhole, 0.5, red}, {picture.HiddenWhole, -1.5, ground},
	} {
		pixels := draw(picture.Ball{Hiding: c.hiding}, c.z)
		inside, outside := color.NRGBA(pixels.RGBAAt(118, 100)), color.NRGBA(pixels.RGBAAt(121, 100))
		if inside != c.want || outside != ground {
			t.Errorf("%+v: the ball is %v inside its rim and %v outside", c, inside, outside)
		}
	}
	lit := draw(picture.Ball{Lit: 1}, 0.7)
	if left, right := lit.RGBAAt(84, 100).R, lit.RGBAAt(116, 100).R; left < right+40 {
		t.Errorf("the ball's red is %d on the left and %d on the right", left, right)
	}
}

func TestAShadowFallsAwayFromTheLightAndOnlyOnGroundThatIsNear(t *testing.T) {
	r, p := newTestRenderer(t), greyMap()
	p.Surfaces[0].Shadows = []picture.Shadow{{Centre: mgl32.Vec3{0, 0, 0.6}, Radius: 10, Opacity: 1}}
	pixels := pixelsOf(t, r, p)
	grey := func(x int) uint8 { return pixels.RGBAAt(x, 100).G }
	if grey(100) > 60 || grey(112) > grey(87)-20 || grey(132) != 200 {
		t.Errorf("the ground is %d under the ball, %d and %d beside it, and %d further off",
			grey(100), grey(87), grey(112), grey(132))
	}
	p.Surfaces[0].Shadows[0].Centre[2] = 0.9
	if pixels = pixelsOf(t, r, p); grey(100) != 200 {
		t.Errorf("four radii under a sphere the ground is %d", grey(100))
	}
}

func TestARibbonWidensAsItsGrowthSays(t *testing.T) {
	r, p := newTestRenderer(t), greyMap()
	black := opaque(0, 0, 0)
	line := &picture.Lines{Segments: [][2]mgl32.Vec4{{{-1e4, 0, 0.5, 0}, {1e4, 0, 0.5, 1}}}}
	for _, growth := range []picture.Growth{{}, {From: 200, Most: 3}, {From: 50, Most: 3}, {From: 1, Most: 3}} {
		ribbon := picture.Ribbon{Lines: line, Until: 1, Core: black, Outline: black, Width: 6, OutlineWidth: 99}
		ribbon.Growth = growth
		p.Surfaces[0].Ribbons = []picture.Ribbon{ribbon}
		pixels := pixelsOf(t, r, p)
		var width float32
		for y := 50; y < 150; y++ {
			width += 1 - float32(pixels.RGBAAt(100, y).G)/200
		}
		if want := 6 * growth.At(100); mgl32.Abs(width-want) > 0.05 {
			t.Errorf("%+v: the line is %v pixels wide, want %v", growth, width, want)
		}
	}
}
