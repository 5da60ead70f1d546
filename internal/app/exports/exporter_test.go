package exports

import (
	"image"
	"testing"

	"errorscape/internal/scene"
)

func TestScreenshotsHaveTheirScenesSizeOrAreAtLeastFullHDWide(t *testing.T) {
	for window, want := range map[image.Point]image.Point{
		{1280, 720}:  {1920, 1080},
		{3840, 2160}: {3840, 2160},
		{600, 900}:   {1920, 2880},
		{1, 900}:     {1920, 16384},
		{1067, 800}:  {1024, 768},
	} {
		if got := screenshotSize(window, scene.Picture{Size: []int{1024, 768}}); got != want {
			t.Errorf("a %v window gives %v, want %v", window, got, want)
		}
	}
}
