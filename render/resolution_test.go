package render

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// simulateFlight returns the pixels of each frame, on a machine that takes a fixed time and more for each pixel.
func simulateFlight(d *dynamicResolution, frames int, fixed, perPixel time.Duration) (pixels []float32) {
	size := mgl32.Vec2{1280, 720}
	for range frames {
		scale := detail{reduced: true, resolutionSteps: d.steps}.scale(size)
		drawn := scale * scale * size[0] * size[1]
		pixels = append(pixels, drawn)
		d.add(fixed + time.Duration(drawn)*perPixel)
	}
	return pixels
}

func TestASlowMachineSoonDrawsFewerPixelsAndStaysThere(t *testing.T) {
	// 12 ms and 50 ns a pixel is under 20 ms up to 160,000 pixels.
	pixels := simulateFlight(&dynamicResolution{}, 600, 12*time.Millisecond, 50)
	for frame := 20; frame < len(pixels); frame++ {
		if pixels[frame] > 160_000 || pixels[frame] < 0.7*160_000 {
			t.Fatalf("frame %d has %v pixels", frame, pixels[frame])
		}
	}
}

func TestAllPixelsComeBackWhenThereIsTime(t *testing.T) {
	var d dynamicResolution
	slow := simulateFlight(&d, 600, time.Second, 0)
	if least := slow[len(slow)-1]; least < 0.3*reducedPixels || least > 0.4*reducedPixels {
		t.Errorf("a machine that can never keep up draws %v pixels", least)
	}
	fast := simulateFlight(&d, 200, 5*time.Millisecond, 10)
	if most := fast[len(fast)-1]; most < 0.99*reducedPixels {
		t.Errorf("with time to spare it draws %v pixels", most)
	}
}

func TestStallsAloneChangeNoResolution(t *testing.T) {
	var d dynamicResolution
	for range 100 {
		simulateFlight(&d, 2, time.Second, 0)
		simulateFlight(&d, 10, 16*time.Millisecond, 0)
		if d.steps != 0 {
			t.Fatalf("it has taken %d steps", d.steps)
		}
	}
}
