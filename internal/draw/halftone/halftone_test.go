package halftone

import (
	"image"
	"image/color"
	"math"
	"testing"
)

func screened(grey uint8, screen Screen) *image.RGBA {
	greys := image.NewRGBA(image.Rect(0, 0, 1, 1))
	greys.SetRGBA(0, 0, color.RGBA{R: grey, G: grey, B: grey, A: 255})
	screen.Size, screen.Pitch = image.Pt(200, 200), 10
	return screen.Of(greys)
}

func TestAPatternKeepsItsGreyThroughAPhotocopier(t *testing.T) {
	t.Parallel()
	for _, kind := range []Kind{Lines, Crossed, Dots} {
		for _, grey := range []uint8{0, 90, 160, 210, 255} {
			pixels := screened(grey, Screen{Pattern: Uniform(Pattern{Angle: 31, Kind: kind})})
			white := 0.0
			for i := 0; i < len(pixels.Pix); i += 4 {
				if pixels.Pix[i] > 127 {
					white += 4 / float64(len(pixels.Pix))
				}
			}
			if want := float64(grey) / 255; math.Abs(white-want) > 0.03 {
				t.Errorf("pattern %d leaves %.3f white, and its grey is %.3f", kind, white, want)
			}
		}
	}
}

func TestLinesRiseToTheRightWhicheverRowIsFirst(t *testing.T) {
	t.Parallel()
	for upwards, rise := range map[bool]int{false: -1, true: 1} {
		pixels := screened(180, Screen{Pattern: Uniform(Pattern{Angle: 45}), Upwards: upwards})
		for y := 50; y < 80; y++ {
			if a, b := pixels.RGBAAt(50, y).R, pixels.RGBAAt(55, y+5*rise).R; max(a, b)-min(a, b) > 1 {
				t.Fatalf("with upwards %v, a line changes from %d to %d along itself", upwards, a, b)
			}
		}
	}
}
