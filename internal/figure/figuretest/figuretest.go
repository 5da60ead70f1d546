// Package figuretest sets up figures for tests, and reads their pictures as data. It needs no OpenGL.
package figuretest

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/parallel"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

// Figure fails its test on any error.
type Figure struct {
	*figure.Figure
	TB testing.TB
}

// New makes a figure of a scene, with any others beside it. Its heights are computed on the CPU.
func New(tb testing.TB, scenes ...loaded.Scene) Figure {
	tb.Helper()
	return NewSampled(tb, source.CPUSampler{}, scenes...)
}

// NewSampled is [New] with another sampler.
func NewSampled(tb testing.TB, sampler source.Sampler, scenes ...loaded.Scene) Figure {
	tb.Helper()
	whole := scenes[0]
	whole.Others = slices.Concat(whole.Others, scenes[1:])
	opened, err := figure.WithOpeningCycle(whole)
	if err != nil {
		tb.Fatal(err)
	}
	f, err := figure.New(figure.Options{Sampler: sampler}, figure.Prepare(opened, nil, false))
	if err != nil {
		tb.Fatal(err)
	}
	return Figure{Figure: f, TB: tb}
}

// Show changes to another scene.
func (f Figure) Show(s loaded.Scene) {
	f.TB.Helper()
	if err := f.Adopt(figure.Prepare(s, f.Prepared, false)); err != nil {
		f.TB.Fatal(err)
	}
}

// Composed composes a frame as for a saved picture.
func (f Figure) Composed(frame figure.Frame) *figure.Composition {
	f.TB.Helper()
	c, err := f.Still(parallel.Now().Under(f.TB.Context()), frame)
	if err != nil {
		f.TB.Fatal(err)
	}
	return c
}

// Words returns every piece of text in a frame, in the order of drawing, and where each is.
func (f Figure) Words(frame figure.Frame) (texts []string, places []draw.Rect) {
	f.TB.Helper()
	return WordsOf(f.Composed(frame))
}

// WordsOf is [Figure.Words] for a frame that has been composed.
func WordsOf(c *figure.Composition) (texts []string, places []draw.Rect) {
	for _, text := range c.Picture().Overlay.Texts() {
		texts = append(texts, text.Text)
		places = append(places, text.Bounds)
	}
	return texts, places
}

// Texts returns every piece of text in a frame.
func (f Figure) Texts(frame figure.Frame) []string {
	f.TB.Helper()
	texts, _ := f.Words(frame)
	return texts
}

// Says reports whether a frame has a phrase, which may run over several lines.
func (f Figure) Says(frame figure.Frame, phrase string) bool {
	f.TB.Helper()
	return strings.Contains(strings.Join(f.Texts(frame), " "), phrase)
}

// CheckTidy fails if any text of a frame is cut off, lies under the controls, or overlaps other text.
func (f Figure) CheckTidy(frame figure.Frame) {
	f.TB.Helper()
	c := f.Composed(frame)
	texts, places := WordsOf(c)
	whole := draw.XYWH(0, 0, float32(frame.Size.X), float32(frame.Size.Y))
	controls := []draw.Rect{c.Layout.FigureControls, c.Layout.PanelControls, c.Layout.Tabs}
	for i, place := range places {
		if !whole.Encloses(place) || slices.ContainsFunc(controls, place.Overlaps) {
			f.TB.Fatalf("%+v: %q at %v is cut off", frame, texts[i], place)
		}
		if j := slices.IndexFunc(places[:i], place.Inset(0.5, 0.5).Overlaps); j >= 0 {
			f.TB.Fatalf("%+v: %q overlaps %q", frame, texts[i], texts[j])
		}
	}
}

// HD returns the size whose unit is one pixel.
func HD() image.Point { return image.Pt(1280, 720) }

// FullHD returns the usual size of a still.
func FullHD() image.Point { return image.Pt(1920, 1080) }

// Shapes returns sizes from wide to tall.
func Shapes() []image.Point {
	return []image.Point{{1280, 720}, {1024, 768}, {800, 800}, {720, 1280}, {1680, 720}}
}

// Teaching returns a scene with its lesson's cycle in the panel.
func Teaching(s loaded.Scene) loaded.Scene {
	s.Picture.Panel = scene.PanelCycle
	return s
}

// Racing returns a scene in which the optimizers race from its first start, beside the descent panel.
func Racing(s loaded.Scene) loaded.Scene {
	s.Picture.Panel = scene.PanelDescent
	return edit.Race(s, s.Paths[:1], nn.RaceOptimizers())
}

// FromTop returns a scene as a contour map.
func FromTop(s loaded.Scene) loaded.Scene {
	s.Camera = scene.TopView()
	return s
}

// WithOnePath keeps only a scene's first path, so that no ball can lie on another's number.
func WithOnePath(s loaded.Scene) loaded.Scene {
	s.Paths = s.Paths[:1]
	return s
}

// Pixel returns the one that shows a position in the box.
func Pixel(view camera.View, position mgl32.Vec3) image.Point {
	at, _ := view.Project(position)
	return image.Pt(int(at[0]), int(at[1]))
}

// OnTSS returns the pixel that shows the 1-1-1 surface at two weights. Its box spans ±10, and TSS 0.25 to 1.25.
func OnTSS(view camera.View, w1, w2 float64) image.Point {
	height := 0.9 * (reference.TSS(w1, w2) - 0.25)
	return Pixel(view, mgl32.Vec3{float32(w1 / 10), float32(w2 / 10), float32(height)})
}

// BoxOnScreen returns the bounds of a plot's box, and whether all of it is in front of the camera.
func BoxOnScreen(surface picture.Surface) (bounds draw.Rect, inFront bool) {
	box := plot.Box{Half: surface.Backdrop.Mesh.Half}
	var corners []mgl32.Vec2
	for _, position := range box.Corners() {
		corner, seen := surface.View.Project(position)
		if !seen {
			return draw.Rect{}, false
		}
		corners = append(corners, corner)
	}
	return draw.Bounds(corners...), true
}

// ThreeSources returns a network, a formula and a model on data, each with one path and a title of its own.
func ThreeSources(tb testing.TB) []loaded.Scene {
	tb.Helper()
	model := fixture.Referenced(tb, fixture.Checkpoints+"\n[surface]\ngrid = [17, 17]")
	return []loaded.Scene{
		WithOnePath(fixture.Scene(tb, "1-1-1")),
		WithOnePath(fixture.Scene(tb, "himmelblau")),
		edit.SetTitle(model, "A trained model"),
	}
}
