package vector_test

import (
	"encoding/xml"
	"image"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/sfnt"
	raster "golang.org/x/image/vector"

	"errorscape/internal/draw"
	"errorscape/internal/export/vector"
	"errorscape/internal/tests/fixture"
)

const lineSize, linePitch, pageWidth = 40, 72, 720

func linesPage(lines ...draw.Line) vector.Page {
	page := vector.Page{Size: image.Pt(pageWidth, linePitch*len(lines)), DPI: cssDPI}
	for i, line := range lines {
		at := mgl32.Vec2{10, float32(50 + linePitch*i)}
		page.List = append(page.List, draw.Text{Line: line, At: at, Paint: opaque(0, 0, 0)})
	}
	return page
}

func shapedWith(t *testing.T, fontFile, text string) draw.Line {
	t.Helper()
	file, err := os.ReadFile("/usr/share/" + fontFile)
	if err != nil {
		t.Fatal(err)
	}
	fonts, err := draw.NewFonts(file)
	if err != nil {
		t.Fatal(err)
	}
	return fonts.Shape(draw.Font{Size: lineSize}, text)
}

// outlined paints a page's text from the outlines in its original fonts.
func outlined(page vector.Page) image.Image {
	pen := raster.NewRasterizer(page.Size.X, page.Size.Y)
	for _, op := range page.List {
		text := op.(draw.Text)
		for _, run := range text.Line.Runs {
			for _, glyph := range run.Glyphs {
				for _, segment := range run.Typeface.Outline(glyph.ID) {
					p := segment.Points
					for i := range p {
						p[i] = text.At.Add(glyph.At.Add(p[i].Mul(run.Scale)).Mul(lineSize))
					}
					switch segment.Op {
					case sfnt.SegmentOpMoveTo:
						pen.MoveTo(p[0][0], p[0][1])
					case sfnt.SegmentOpLineTo:
						pen.LineTo(p[0][0], p[0][1])
					case sfnt.SegmentOpQuadTo:
						pen.QuadTo(p[0][0], p[0][1], p[1][0], p[1][1])
					case sfnt.SegmentOpCubeTo:
						pen.CubeTo(p[0][0], p[0][1], p[1][0], p[1][1], p[2][0], p[2][1])
					}
				}
			}
		}
	}
	picture := image.NewGray(image.Rectangle{Max: page.Size})
	pen.Draw(picture, picture.Rect, image.White, image.Point{})
	for i := range picture.Pix {
		picture.Pix[i] ^= 0xff
	}
	return picture
}

func TestViewersDrawTheGlyphsThatWereShaped(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	builtIn := func(face draw.Face, text string) draw.Line {
		return fonts.Shape(draw.Font{Face: face, Size: lineSize}, text)
	}
	lines := []draw.Line{
		builtIn(draw.Sans, "AVATAR  office −0.5 é 誤"),
		builtIn(draw.Sans, "AVATAR office x̂ q̇"),
		builtIn(draw.Bold, "SGD (السلام عليكم) 12 שָׁלוֹם [א]"),
		builtIn(draw.Roman, "∑ 𝐖 ∂ℒ = √2 ≤ g"),
		builtIn(draw.Italic, "ŷ wxyz θ ✓"),
		shapedWith(t, "fonts/truetype/noto/NotoNaskhArabic-Regular.ttf", "سَطْح الخطأ لا"),
		shapedWith(t, "fonts/truetype/noto/NotoSansDevanagari-Regular.ttf", "त्रुटि की सतह क्षि"),
		shapedWith(t, "fonts/truetype/droid/DroidSansFallbackFull.ttf", "誤差曲面 loss"),
	}
	page := linesPage(lines...)
	const side = 6
	want := fixture.Reduced(outlined(page), side)
	for viewer, picture := range viewed(t, page) {
		got := fixture.Reduced(picture, side)[:len(want)]
		for i, line := range lines {
			from, to := i*len(want)/len(lines), (i+1)*len(want)/len(lines)
			if _, worst := fixture.Apart(got[from:to], want[from:to], 1); worst > 60 {
				t.Errorf("%s draws %q with a square that is out by %.0f", viewer, line.Text, worst)
			}
		}
	}
}

func TestTextStaysTextInEmbeddedFonts(t *testing.T) {
	t.Parallel()
	const title = `a<b & (c)) \ ]]> "d" %e </text><errorscape:scene>`
	fonts := draw.BuiltinFonts()
	texts := []string{title, "𝐖 x̂ −0.5", "שלום"}
	page := linesPage(fonts.Shape(draw.Font{Face: draw.Bold, Size: 20}, texts[0]),
		fonts.Shape(draw.Font{Face: draw.Roman, Size: 20}, texts[1]), fonts.Shape(draw.Font{Size: 20}, texts[2]))
	unseen := linesPage(fonts.Shape(draw.Font{Size: 20}, "unseen")).List
	page.List = append(page.List, draw.Clip{Rect: draw.XYWH(0, 100, 500, 50), List: unseen}, draw.Fade{List: unseen})
	pdf, svg := saved(t, page, vector.Info{Title: title})

	found := strings.NewReplacer("\u202b", "", "\u202c", "").Replace(fixture.Viewer(t, "pdftotext", pdf, "-"))
	if !slices.Equal(strings.Fields(found), strings.Fields(strings.Join(texts, " "))) {
		t.Errorf("pdftotext finds %q", found)
	}
	if about := fixture.Viewer(t, "pdfinfo", pdf); !strings.Contains(about, title) || strings.Contains(about, "Date") {
		t.Errorf("pdfinfo says\n%s", about)
	}
	listed := strings.Split(strings.TrimSpace(fixture.Viewer(t, "pdffonts", pdf)), "\n")[2:]
	embedded := regexp.MustCompile(`^[A-Z]{6}\+(DejaVu|STIX)\S+ +CID TrueType +Identity-H +yes yes yes`)
	if len(listed) != 3 || slices.ContainsFunc(listed, func(font string) bool { return !embedded.MatchString(font) }) {
		t.Errorf("pdffonts lists %q", listed)
	}

	var document struct {
		Title string   `xml:"title"`
		Texts []string `xml:"text"`
	}
	file, _ := os.ReadFile(svg) // nothing is no XML
	if err := xml.Unmarshal(file, &document); err != nil {
		t.Fatal(err)
	}
	if document.Title != title || !slices.Equal(document.Texts, texts) || strings.Contains(string(file), "unseen") {
		t.Errorf("the SVG has %q", document)
	}
}
