package endtoend_test

import (
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/draw"

	"errorscape/internal/tests/fixture"
)

// Each viewer smooths text and thin lines in its own way, so these are wider than the reference pictures' limits.
const (
	// mostGreyGap is for the squares that have no colour: those of the page, with its text, axes and walls.
	mostGreyGap = 32
	// mostColouredGap allows for a ball's shadow, which darkens a trail only in a PNG.
	mostColouredGap = 100
	mostViewedMean  = 1.5
)

// mostGreyGapOf is wider for the two pages that are drawn in black dots.
func mostGreyGapOf(name string) int {
	switch name {
	case "print": // a dotted line is a little heavier in a PNG
		return 38
	case "print-basins": // a PNG cuts a dot at a basin's border, and vectors have all of it or none
		return 56
	}
	return mostGreyGap
}

const viewedWidth, viewedHeight = 768, 432

// viewedFigures gives the flags of each figure that the viewers draw.
func viewedFigures() map[string]string {
	figures := referencePictures()
	maps.Copy(figures, map[string]string{
		"curve":       "--formula 'x^2' --lr 0.4 --steps 8",
		"plots":       "and --split loss --start -1,-1",
		"ride":        "himmelblau --follow --path 2 --step 25 --theme dark",
		"hidden":      "1-1-1 --view 200,14",
		"field":       "lasso --field",
		"moving-map":  "4-2-1 --view top",
		"drawing":     "saddle --theme print",
		"transparent": "saddle --transparent",
	})
	// This page has as many pixels as the slides. On those, hatching and dotted lines are under a pixel wide, and each
	// viewer draws such hairlines by a rule of its own.
	const page = " --size 5.12inx2.88in --dpi 150"
	figures["print"] += page
	figures["print-basins"] += page
	return figures
}

// sized makes a figure a slide, unless it has a size.
func sized(flags string) string {
	if strings.Contains(flags, "--size") {
		return flags
	}
	return fmt.Sprintf("%s --size %dx%d", flags, viewedWidth, viewedHeight)
}

// flaws gives flags that take a path, or a label of one letter, from a figure whose layout stays the same.
func flaws() map[string]string {
	return map[string]string{"no-path": "--step 0", "no-label": "--x-label ."}
}

const flawless = "saddle"

func TestViewersDrawVectorFiguresLikeTheirPNGs(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	figures := viewedFigures()
	for name, flaw := range flaws() {
		figures[name] = flawless + " " + flaw
	}
	names := slices.Sorted(maps.Keys(figures))
	t.Run("save", func(t *testing.T) {
		for _, name := range names {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				sh := shell{t: t, folder: sh.folder, env: sh.env}
				for _, format := range []string{"png", "pdf", "svg"} {
					sh.run(fmt.Sprintf("render %s --embed none -o %s.%s", sized(figures[name]), name, format))
				}
			})
		}
	})
	if t.Failed() {
		return
	}
	viewers := map[string][]image.Image{"Poppler": sh.drawnByPoppler(names), "Chromium": sh.drawnByChromium(names)}
	for i, name := range names {
		_, flawed := flaws()[name]
		want := name
		if flawed {
			want = flawless
		}
		png, mostGap := onWhite(sh.picture(want+".png")), mostGreyGapOf(name)
		for viewer, pictures := range viewers {
			grey, coloured, mean := viewedGaps(pictures[i], png)
			t.Logf("%s in %s differs by %d in grey, %d in colour, and %.2f on average",
				name, viewer, grey, coloured, mean)
			switch alike := grey <= mostGap && coloured <= mostColouredGap && mean <= mostViewedMean; {
			case flawed && alike:
				t.Errorf("%s goes unnoticed in %s", flaws()[name], viewer)
			case !flawed && !alike:
				t.Errorf("%s does not draw %s like its PNG", viewer, figures[name])
			}
		}
	}
}

// viewedGaps returns the largest gaps among the grey squares and among the others, and the mean of all.
func viewedGaps(got, want image.Image) (grey, coloured int, mean float64) {
	const leastChroma = 24 << 8
	squares, mean := squaresOf(got, want)
	for _, s := range squares {
		if r, g, b, _ := s.want.RGBA(); max(r, g, b)-min(r, g, b) < leastChroma {
			grey = max(grey, s.gap)
		} else {
			coloured = max(coloured, s.gap)
		}
	}
	return grey, coloured, mean
}

// drawnByPoppler draws at twice the size, since Poppler moves glyphs and images onto whole pixels.
func (s shell) drawnByPoppler(names []string) (pictures []image.Image) {
	s.t.Helper()
	for _, name := range names {
		large := fixture.Poppler(s.t, filepath.Join(s.folder, name+".pdf"), image.Pt(viewedWidth, viewedHeight).Mul(2))
		picture := image.NewRGBA(image.Rect(0, 0, viewedWidth, viewedHeight))
		draw.ApproxBiLinear.Scale(picture, picture.Rect, large, large.Bounds(), draw.Src, nil)
		pictures = append(pictures, picture)
	}
	return pictures
}

// drawnByChromium lays all the SVGs out on one page, since a browser is slow to start.
func (s shell) drawnByChromium(names []string) (pictures []image.Image) {
	s.t.Helper()
	const columns = 5
	cornerOf := func(i int) image.Point { return image.Pt(i%columns*viewedWidth, i/columns*viewedHeight) }
	var page strings.Builder
	for i, name := range names {
		const form = `<img src="%s.svg" style="position:absolute;left:%dpx;top:%dpx;width:%dpx;height:%dpx">`
		fmt.Fprintf(&page, form, name, cornerOf(i).X, cornerOf(i).Y, viewedWidth, viewedHeight)
	}
	s.write("figures.html", page.String())
	size := image.Pt(columns*viewedWidth, (len(names)/columns+1)*viewedHeight)
	screenshot := fixture.Chromium(s.t, filepath.Join(s.folder, "figures.html"), size)
	for i := range names {
		picture := image.NewRGBA(image.Rect(0, 0, viewedWidth, viewedHeight))
		draw.Draw(picture, picture.Rect, screenshot, cornerOf(i), draw.Src)
		pictures = append(pictures, picture)
	}
	return pictures
}

// onWhite shows a transparent picture as the viewers do.
func onWhite(picture image.Image) image.Image {
	page := image.NewRGBA(picture.Bounds())
	draw.Draw(page, page.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(page, page.Rect, picture, image.Point{}, draw.Over)
	return page
}
