package cli

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"errorscape/internal/app"
	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/parallel"
	"errorscape/internal/platform/offscreen"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
	"errorscape/render"
)

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "bench [SOURCE]", Short: "Time a frame and a height field"}
	c := newCall(cmd, scene.InBench)
	return c.withSource(defaultSource, func(s loaded.Scene) error {
		return withPainter(c, s, func(f *figure.Figure, painter *figure.Painter) error {
			table := newTable(cmd)
			fmt.Fprintf(table, "renderer\t%s\n", f.Driver.Renderer)
			report := func(name string, rounds int, work func(round int) error) error {
				mean, err := meanTime(rounds, work)
				fmt.Fprintf(table, "%s\t%.2f ms\n", name, 1000*mean.Seconds())
				return err
			}
			if err := cmp.Or(timeFrames(f, painter, f.Opening(cmp.Or(c.drawing.size, app.UsualSize())), report), timeField(f, report)); err != nil {
				return err
			}
			return table.Flush()
		})
	})
}

type reporter func(name string, rounds int, work func(round int) error) error

// meanTime leaves out a first round, in which the driver compiles shaders.
func meanTime(rounds int, work func(round int) error) (time.Duration, error) {
	var start time.Time
	for round := range rounds + 1 {
		if err := cmp.Or(work(round), render.Finish()); err != nil {
			return 0, err
		}
		if round == 0 {
			start = time.Now()
		}
	}
	return time.Since(start) / time.Duration(rounds), nil
}

func timeFrames(f *figure.Figure, painter *figure.Painter, opening figure.Frame, report reporter) error {
	target, err := render.NewTarget(opening.Size, 0)
	if err != nil {
		return err
	}
	defer target.Release()
	draw := func(frame figure.Frame) error {
		painter.Begin(frame)
		defer painter.Canvas.End()
		return painter.Draw(frame, target)
	}
	unedited, dragging := f.Scene, "frame while dragging a bias"
	if !unedited.Traits().HasLesson {
		dragging = "frame while dragging a range"
	}
	orbit := func(draft bool, degrees float32) func(int) error {
		return func(round int) error {
			frame := opening
			frame.Pose.Azimuth, frame.Draft = frame.Pose.Azimuth+degrees*float32(round), draft
			return draw(frame)
		}
	}
	return cmp.Or(
		report("orbiting frame", 120, orbit(f.DraftsInMotion(), 3)),
		report("orbiting frame, full quality", 20, orbit(false, 18)),
		report("playing frame", 120, func(round int) error {
			frame := opening
			frame.Step = float64(f.Scene.LastStep()*round) / 120
			frame.Draft, frame.Hurried = f.Landscape.Moving && f.DraftsInMotion(), true
			if f.FollowsBall() {
				frame.Cycle = int(frame.Step)
			}
			return draw(frame)
		}),
		report(dragging, 60, func(round int) error {
			s, err := dragged(unedited, float64(round)/60)
			if err != nil {
				return err
			}
			frame := opening
			frame.Draft, frame.Hurried = f.DraftsInMotion(), true
			return cmp.Or(f.Adopt(figure.Prepare(s, f.Prepared, true)), draw(frame))
		}),
	)
}

// dragged is a scene some share of the way through a drag of a network's first bias, or of the top of a formula's x range.
func dragged(s loaded.Scene, share float64) (loaded.Scene, error) {
	if x := s.Surface.X.Range; !s.Traits().HasLesson {
		s.Surface.X.Range = []float64{x[0], x[1] + share*(x[1]-x[0])}
		return s, nil
	}
	return edit.SetNumbers(s, scene.Change{Of: quantity.Pass{}.Parameter(nn.Parameter{Input: nn.Bias}), Value: 2*share - 1})
}

func timeField(f *figure.Figure, report reporter) error {
	filler := heights.NewFiller(cmp.Or(f.Backend(), heights.CPU))
	defer filler.Release()
	surface, grid := f.Landscape.Surface(0, 0), plot.NewGrid(f.Scene.Surface)
	return report(fmt.Sprintf("height field, %d×%d, %s", len(grid.X), len(grid.Y), f.Backend()), 10, func(int) error {
		return filler.Fill(parallel.Now(), surface, &grid)
	})
}

func withPainter(c *call, s loaded.Scene, draw func(*figure.Figure, *figure.Painter) error) error {
	s, err := figure.WithOpeningCycle(s)
	if err != nil {
		return err
	}
	release, err := offscreen.Open()
	if err != nil {
		return err
	}
	defer release()
	f, err := figure.New(figure.Prepare(s, nil, false), heights.Backend(c.drawing.backend))
	if err != nil {
		return err
	}
	defer f.Release()
	painter, err := figure.NewPainter(f, c.drawing.fonts)
	if err != nil {
		return err
	}
	defer painter.Release()
	return draw(f, painter)
}
