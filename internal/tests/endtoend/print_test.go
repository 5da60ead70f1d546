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
