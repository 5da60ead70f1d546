package theme

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/lucasb-eyer/go-colorful"
)

// racers is how many paths `--optimizer all` has, each of which needs a colour of its own.
const racers = 7

// visions has each kind as a matrix on linear RGB. Those of the dichromats are from Machado, Oliveira and Fernandes,
// "A physiologically-based model for simulation of color vision deficiency" (2009), at severity 1.
func visions() map[string]mgl64.Mat3 {
	byRows := func(m mgl64.Mat3) mgl64.Mat3 { return m.Transpose() }
	return map[string]mgl64.Mat3{
		"normal vision": mgl64.Ident3(),
		"protanopia": byRows(mgl64.Mat3{
			0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998,
		}),
		"deuteranopia": byRows(mgl64.Mat3{
			0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881,
		}),
		"tritanopia": byRows(mgl64.Mat3{
			1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900,
		}),
	}
}

func seen(c color.NRGBA, vision mgl64.Mat3) colorful.Color {
	opaque, _ := colorful.MakeColor(c)
	r, g, b := opaque.LinearRgb()
	return colorful.LinearRgb(vision.Mul3x1(mgl64.Vec3{r, g, b}).Elem()).Clamped()
}

// difference is CIEDE2000, in which about 2 can just be seen.
func difference(a, b color.NRGBA, vision mgl64.Mat3) float64 {
	return 100 * seen(a, vision).DistanceCIEDE2000(seen(b, vision))
}

// contrast is WCAG's ratio, which should be 3 for a graphic and 4.5 for text.
func contrast(a, b color.NRGBA) float64 {
	_, first, _ := seen(a, mgl64.Ident3()).Xyz()
	_, second, _ := seen(b, mgl64.Ident3()).Xyz()
	return (max(first, second) + 0.05) / (min(first, second) + 0.05)
}

func TestPathsDifferFromEachOther(t *testing.T) {
	t.Parallel()
	for kind, colour := range map[string]func(int) color.NRGBA{"paths": Path, "bright paths": BrightPath} {
		for name, vision := range visions() {
			least := 10.0
			if name == "normal vision" {
				least = 18
			}
			for i := range racers {
				for j := range i {
					if got := difference(colour(i), colour(j), vision); got < least {
						t.Errorf("with %s, %s %d and %d differ by only %.1f", name, kind, j+1, i+1, got)
					}
				}
			}
		}
	}
}

func TestABrightPathStandsOutFromAValleyAndIsMostLikeItsOwnBall(t *testing.T) {
	t.Parallel()
	for i := range racers {
		if got := contrast(BrightPath(i), Maps()[0].At(0)); got < 5 {
			t.Errorf("path %d has a contrast of %.1f with the floor", i+1, got)
		}
		own := difference(BrightPath(i), Path(i), mgl64.Ident3())
		for j := range racers {
			if difference(BrightPath(i), Path(j), mgl64.Ident3()) < own {
				t.Errorf("path %d looks more like ball %d than like its own", i+1, j+1)
			}
		}
	}
}

func TestPathsStandOutFromAChartAndALegend(t *testing.T) {
	t.Parallel()
	for _, look := range []Theme{New(false), New(true)} {
		for _, ground := range []color.NRGBA{look.Background, look.Panel} {
			for i := range racers {
				if got := max(contrast(Path(i), ground), contrast(PathOutline(), ground)); got < 3 {
					t.Errorf("path %d and its outline have a contrast of %.1f with %v", i+1, got, ground)
				}
				for name, vision := range visions() {
					if got := difference(Path(i), ground, vision); got < 15 {
						t.Errorf("with %s, path %d differs from %v by only %.1f", name, i+1, ground, got)
					}
				}
			}
		}
	}
}

func TestPathsStandOutFromTheSurface(t *testing.T) {
	t.Parallel()
	for i := range racers {
		if got := contrast(Path(i), PathOutline()); got < 4.5 {
			t.Errorf("path %d has a contrast of %.1f with its outline and its number", i+1, got)
		}
		for step := range 101 {
			ground := Maps()[0].At(float32(step) / 100)
			if got := difference(Path(i), ground, mgl64.Ident3()); got < 14 {
				t.Errorf("path %d differs from the default map at %d%% by only %.1f", i+1, step, got)
			}
		}
	}
}
