package endtoend_test

import (
	"image"
	"testing"

	"errorscape/assets"
)

func TestThePrintThemeHasNoColouredPixel(t *testing.T) {
	t.Parallel()
	for _, flags := range append(assets.SceneNames(),
		"4-2-1 --panel cycle --lesson-step 9",
		"1-1-1 --panel derivation --lesson-step 3",
		"spiral --panel function --step 120",
		"line --panel function",
		"two-wells --panel descent --step 10 --arrows --optimizer adam --optimizer momentum --schedule cosine",
		"rosenbrock --panel section --step 5",
		"himmelblau --view top --field --caption 'Four minima' --label 'here@3,2'",
		"himmelblau --optimizer gd --steps 20 --basins",
		"rosenbrock --zoom 12 --step 20",
		"bowl saddle",
		"--formula 'x^4 - 2x^2' --lr 0.05 --lr 0.2",
		"--formula 'sqrt(x y) + 1/x' --transparent",
	) {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			picture := newShell(t).render(flags + " --theme print --size 768x432 --embed none")
			size, black := picture.Bounds().Size(), 0
			for i := range size.X * size.Y {
				at := image.Pt(i%size.X, i/size.X)
				r, g, b, a := picture.At(at.X, at.Y).RGBA()
				if r != g || g != b {
					t.Fatalf("the pixel at %v is %v", at, picture.At(at.X, at.Y))
				}
				if a-g > 0x8000 {
					black++
				}
			}
			if share := float64(black) / float64(size.X*size.Y); share < 0.005 || share > 0.2 {
				t.Errorf("a photocopy would be %.1f%% black", 100*share)
			}
		})
	}
}

func TestAPrintedPointerHasABlackRim(t *testing.T) {
	t.Parallel()
	// The ball is far to the left of the view, so its pointer is at the middle of that edge.
	const view = "--formula x --z -99:99 --x -5:5 --y -5:5 --start -4,0 --step 0 --view 270,35 --look-at 0,0 --zoom 12"
	picture := newShell(t).render(view + " --theme print --size 1280x720 --hide contours,lines,axes,legend")
	var black image.Rectangle
	for y := 320; y < 400; y++ {
		for x := range 80 {
			if r, _, _, _ := picture.At(x, y).RGBA(); r < 0x8000 {
				black = black.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if black.Dx() < 30 || black.Dy() < 25 {
		t.Errorf("only %v is black, which is no more than the ball's number", black)
	}
}
