package cli

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"errorscape/internal/export"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/platform/offscreen"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

func renderCommand(exitsAfter bool) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render [SOURCE...] -o FILE",
		Short: "Save a picture, slides, a movie or a web page",
		Example: `  errorscape render -o slide.png --size 3840x2160 --theme dark --panel cycle
  errorscape render 4-2-1 -o step-%02d.png --each lesson --panel-only
  errorscape render 4-2-1 -o deck.pdf --each lesson
  errorscape render bowl -o rates.png --lr 0.01 --lr 0.1 --split rate
  errorscape render xor -o lecture.html
  errorscape render -o descent.gif
  errorscape render -o orbit.mp4 --orbit --seconds 8`,
	}
	c := newCall(cmd, scene.InRender)
	c.requireOutput(export.Formats(export.Pictures))
	c.define(c.frames.flags()...)
	c.adapt = func(s loaded.Scene) (loaded.Scene, error) { return adaptToFrames(c, s) }
	return c.withSource(defaultSource, func(s loaded.Scene) error { return runRender(c, s, exitsAfter) })
}

// adaptToFrames gives a scene the panel and the stops that its frames show.
func adaptToFrames(c *call, s loaded.Scene) (loaded.Scene, error) {
	if c.frames.ofLesson() && !s.Picture.HasLesson() && !c.given.has("panel") {
		s.Picture.Panel = scene.PanelCycle
	}
	if c.frames.ofTour() {
		s.Tour = slices.Clone(s.Tour)
		for i := range s.Tour {
			overrideStop(&s.Tour[i], s, c.overrides)
		}
	}
	return s, cmp.Or(s.CheckPanel(), c.frames.check(s))
}

// overrideStop lets the flags for the panel and the overlays hold at a stop of the tour, as they do in the scene.
func overrideStop(stop *scene.Stop, s loaded.Scene, o *overrides) {
	panel := s.Picture.Panel
	if o.given.has("panel") && stop.Panel != panel {
		stop.PanelOnly = false
		stop.LessonStep = 0
	}
	if o.given.has("panel-only") {
		stop.Panel = cmp.Or(stop.Panel, panel)
	}
	there := scene.Scene{Picture: scene.Picture{View: stop.View}}
	for _, setting := range o.settings {
		if o.given.has(setting.Flag) && !setting.Requires(scene.NeedOneView) {
			setting.Copy(&there, s.Scene)
		}
	}
	stop.View = there.Picture.View
}

func runRender(c *call, s loaded.Scene, exitsAfter bool) error {
	// Go counts this as live, so it collects garbage seldom: once in a still, where that would be 4% of the time.
	// It is never touched, and so takes no memory itself.
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)

	format := c.output.format
	request := export.Request{
		Scene:   s,
		Fonts:   c.drawing.loadFonts(),
		Subject: c.frames.subject(format),
		Format:  format,
		Size:    c.drawing.size,
		FPS:     c.frames.fps,
		Seconds: c.frames.seconds,
		Path:    c.output.path,
	}
	if exitsAfter && drawsLittle(request) {
		offscreen.CompileQuickly()
	}
	host := export.Host{
		Open:     func() (export.Device, error) { return openOffscreenDevice(c.drawing.backend, exitsAfter) },
		Progress: c.console.progress,
		Note:     func(text string) { c.console.note(text) },
		Score:    func(lines []string) { c.console.note(lines...) },
		Inspect: func(f *figure.Figure, size image.Point) error {
			if err := cmp.Or(checkPlaces(c, f), checkLevels(c, f), checkArrows(c, f, size)); err != nil {
				return scene.Invalid(err)
			}
			return nil
		},
	}
	return c.save(func(ctx context.Context, stopped func()) (export.Result, error) {
		host.Stopped = stopped
		return export.Run(ctx, request, host)
	})
}

// drawsLittle reports whether a request is for one small picture, whose shaders take longer to compile than to run.
func drawsLittle(r export.Request) bool {
	const mostPixels = 1920 * 1080
	size := cmp.Or(r.Size, r.Scene.Picture.SizeOr(r.Format.Size))
	return !r.Subject.Movie && !r.Subject.Slides && size.X*size.Y <= mostPixels
}

// checkPlaces refuses flags that point outside the plot.
func checkPlaces(c *call, f *figure.Figure) error {
	s, box := &f.Plot.Scene, &f.Plot.Terrain.Box
	check := func(flag string, at []float64) error {
		if !c.given.has(flag) || len(at) != 2 || box.Covers(plot.Point{X: at[0], Y: at[1]}) {
			return nil
		}
		const form = "--%s: %v,%v is outside the plot, which has x from %v to %v and y from %v to %v"
		return fmt.Errorf(form, flag, at[0], at[1], box.X.Lo, box.X.Hi, box.Y.Lo, box.Y.Hi)
	}
	err := check("look-at", s.Camera.Target)
	for _, label := range s.Picture.Labels {
		err = cmp.Or(err, check("label", label.At))
	}
	return err
}

// checkLevels refuses --levels if it would draw nothing. Other levels that are out of range get a note.
func checkLevels(c *call, f *figure.Figure) error {
	noneFits, err := f.CheckLevels(f.Scene.Picture.Levels)
	switch {
	case noneFits && c.given.has("levels"):
		return fmt.Errorf("--levels: %w", err)
	case err != nil:
		c.console.note("Levels: " + err.Error() + ".")
	}
	return nil
}

// checkArrows refuses --arrows in a still whose ball has come to rest, which only its run can tell.
func checkArrows(c *call, f *figure.Figure, size image.Point) error {
	picture := f.Plot.Scene.Picture
	onPlotAlone := picture.HasArrows() && picture.Panel != scene.PanelDescent
	if !c.given.has("arrows") || !onPlotAlone || c.output.format.HasFrames() || c.frames.each != "" {
		return nil
	}
	frame := f.Opening(size)
	ending := f.Plot.Terrain.Outcome(f.Plot.Landscape.Paths[frame.Selected], frame.Step)
	if !ending.AtRest() {
		return nil
	}
	const form = "--arrows is for a ball that moves, and at step %v it has stopped (%s); choose an earlier --step"
	return fmt.Errorf(form, frame.Step, ending)
}
