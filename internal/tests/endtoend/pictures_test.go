package endtoend_test

import (
	"flag"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"errorscape/assets"
	"errorscape/internal/tests/fixture"
)

// Pictures are compared by the mean colours of small squares, which the smoothing of an edge hardly changes.
const (
	squareSide = 6
	// mostSquareGap is out of 255, in any channel of any one square.
	mostSquareGap = 24
	// mostMeanGap is for all the squares together, and catches a slight change of colour or light.
	mostMeanGap = 0.3
)

// referencePictures gives the flags of each picture in testdata/pictures.
func referencePictures() map[string]string {
	pictures := map[string]string{
		"panel-cycle":      "4-2-1 --panel cycle --lesson-step 2",
		"panel-only":       "4-2-1 --panel cycle --lesson-step 9 --panel-only --theme dark",
		"panel-derivation": "1-1-1 --panel derivation --lesson-step 3",
		"panel-function":   "spiral --panel function --step 120",
		"panel-descent":    "two-wells --panel descent --step 40 --arrows --theme dark",
		"contour-map":      "himmelblau --view top --field --caption 'Four minima' --label 'here@3,2'",
		"basins":           "himmelblau --optimizer gd --steps 60 --basins",
		"holes":            "--formula 'sqrt(x y) + log(x^2)' --zoom 1.5 --colours magma",
		"print":            "himmelblau --theme print --panel descent",
		"print-basins":     "himmelblau --theme print --view top --optimizer gd --steps 60 --basins",
	}
	for _, name := range assets.SceneNames() {
		pictures[name] = name
	}
	return pictures
}

// TestReferencePictures renews the pictures when it is given the argument "renew", as by make references.
func TestReferencePictures(t *testing.T) {
	t.Parallel()
	for name, flags := range referencePictures() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sh := newShell(t)
			got := sh.render(flags + " --size 768x432 --embed none")
			path := filepath.Join("testdata", "pictures", name+".png")
			if flag.Arg(0) == "renew" {
				if err := os.WriteFile(path, []byte(sh.read("still.png")), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want := fixture.ReadPNG(t, path)
			if got.Bounds() != want.Bounds() {
				t.Fatalf("the picture is %v, and its reference %v", got.Bounds(), want.Bounds())
			}
			worst, at, mean := compareSquares(got, want)
			if worst > mostSquareGap || mean > mostMeanGap {
				t.Errorf("errorscape render %s differs from %s by %d at %v, and by %.2f on average",
					flags, path, worst, at, mean)
			}
		})
	}
}

func TestReferencePicturesNoticeSmallChanges(t *testing.T) {
	t.Parallel()
	want := fixture.ReadPNG(t, filepath.Join("testdata", "pictures", "bowl.png"))
	for _, change := range []string{"--hide contours", "--x-label Weight", "--step 5", "--colours cividis"} {
		got := newShell(t).render("bowl --size 768x432 " + change)
		if worst, _, mean := compareSquares(got, want); worst <= mostSquareGap && mean <= mostMeanGap {
			t.Errorf("%s goes unnoticed: it differs by %d at most, and by %.2f on average", change, worst, mean)
		}
	}
}

// square is the same part of two pictures, and the gap between its mean colours in them.
type square struct {
	corner image.Point
	want   color.Color
	gap    int
}

// squaresOf returns every square of a picture, and their mean gap.
func squaresOf(got, want image.Image) (squares []square, mean float64) {
	size := want.Bounds().Size().Div(squareSide)
	for i := range size.X * size.Y {
		corner := image.Pt(i%size.X, i/size.X).Mul(squareSide)
		wanted := meanOfSquare(want, corner)
		gap := fixture.Gap(meanOfSquare(got, corner), wanted)
		squares = append(squares, square{corner, wanted, gap})
		mean += float64(gap) / float64(size.X*size.Y)
	}
	return squares, mean
}

// compareSquares returns the largest gap between two squares, where that is, and the mean gap.
func compareSquares(got, want image.Image) (worst int, at image.Point, mean float64) {
	squares, mean := squaresOf(got, want)
	for _, s := range squares {
		if s.gap > worst {
			worst, at = s.gap, s.corner
		}
	}
	return worst, at, mean
}

func meanOfSquare(picture image.Image, corner image.Point) color.Color {
	const pixels = squareSide * squareSide
	var red, green, blue uint32
	for i := range pixels {
		r, g, b, _ := picture.At(corner.X+i%squareSide, corner.Y+i/squareSide).RGBA()
		red, green, blue = red+r, green+g, blue+b
	}
	return color.RGBA64{R: uint16(red / pixels), G: uint16(green / pixels), B: uint16(blue / pixels), A: 0xffff}
}
