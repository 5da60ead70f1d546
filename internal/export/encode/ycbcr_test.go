package encode

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// bt709 is the recommendation's own equations, from items 3.2 to 3.4.
func bt709(c color.RGBA) (y, cb, cr float64) {
	red, green, blue := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
	luma := 0.2126*red + 0.7152*green + 0.0722*blue
	return 16 + 219*luma, 128 + 224*(blue-luma)/1.8556, 128 + 224*(red-luma)/1.5748
}

func TestYCbCrFollowsBT709(t *testing.T) {
	size := image.Pt(150, 32)
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	random := rand.New(rand.NewPCG(1, 2))
	for i := range pixels.Pix {
		switch row := i / pixels.Stride; {
		case row < 4: // clear black
		case row < 8:
			pixels.Pix[i] = 255
		case row < 12: // the corners of the colour cube, in runs
			pixels.Pix[i] = 255 * byte(i/32>>(i%4)&1)
		default:
			pixels.Pix[i] = byte(random.IntN(256))
		}
	}
	frame := make([]byte, ycbcrSize(size))
	earlier := &image.RGBA{Pix: slices.Clone(pixels.Pix), Stride: pixels.Stride, Rect: pixels.Rect}
	for range 20 {
		earlier.Pix[random.IntN(len(earlier.Pix))] += 100
	}
	toYCbCr(frame, earlier, nil)
	toYCbCr(frame, pixels, earlier)

	area := size.X * size.Y
	want := make([]float64, len(frame))
	for y := range size.Y {
		for x := range size.X {
			luma, cb, cr := bt709(pixels.RGBAAt(x, y))
			square := y/2*size.X/2 + x/2
			want[y*size.X+x] = luma
			want[area+square] += cb / 4
			want[area+area/4+square] += cr / 4
		}
	}
	for i, got := range frame {
		if math.Abs(float64(got)-want[i]) > 0.51 {
			t.Fatalf("byte %d is %d, want %.2f", i, got, want[i])
		}
	}
}
