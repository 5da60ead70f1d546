package cli

import (
	"cmp"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/parallel"
	"errorscape/internal/platform/offscreen"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/gpu"
	"errorscape/internal/teach/quantity"
	"errorscape/nn"
	"errorscape/render"
)

func benchCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "bench [SOURCE]", Short: "Time a frame and a height field"}
	c := newCall(cmd, scene.InBench)
	return c.withSource(defaultSource, func(s loaded.Scene) error {
		table := newTable(cmd)
		if err := runBench(s, c.drawing, table); err != nil {
			return err
		}
		return table.Flush()
	})
}

// benchmark draws frames as the window does, and prints their mean times.
type benchmark struct {
	figure   *figure.Figure
	opening  figure.Frame
	renderer *render.Renderer
	target   *render.Target
	// sampler has no cache, so that it computes all that it is asked for.
	sampler *gpu.Sampler
	table   io.Writer
}

func runBench(s loaded.Scene, drawing drawingFlags, table io.Writer) error {
	s, err := figure.WithOpeningCycle(s)
	if err != nil {
		return err
	}
	closeContext, err := offscreen.Open()
	if err != nil {
		return err
	}
	defer closeContext()
	b := benchmark{sampler: gpu.NewSampler(drawing.backend), table: table}
	defer b.sampler.Release()
	b.renderer, err = render.NewRenderer()
	if err != nil {
		return err
	}
	defer b.renderer.Release()
	size := cmp.Or(drawing.size, scene.Picture{Page: s.Picture.Page, DPI: s.Picture.DPI}.SizeOr(usualWindowSize()))
	b.target, err = render.NewTarget(size, 0)
	if err != nil {
		return err
	}
	defer b.target.Release()
	options := figure.Options{Fonts: drawing.loadFonts(), Sampler: b.sampler}
	b.figure, err = figure.New(options, figure.Prepare(s, nil, false))
	if err != nil {
		return err
	}
	b.opening = b.figure.Opening(size)

	fmt.Fprintf(table, "renderer\t%s\n", b.renderer.Driver.Renderer)
	return cmp.Or(
		b.timeOrbit("orbiting frame", 120, b.renderer.Driver.Software),
		b.timeOrbit("orbiting frame, full quality", 20, false),
		b.timePlaying(),
		b.timeDragging(),
		b.timeHeights(),
	)
}

// time prints the mean of some rounds of work. It leaves out a first round, in which the driver compiles shaders.
func (b *benchmark) time(name string, rounds int, work func(round int) error) error {
	var start time.Time
	for round := range rounds + 1 {
		if err := cmp.Or(work(round), render.Finish()); err != nil {
			return err
		}
		if round == 0 {
			start = time.Now()
		}
	}
	fmt.Fprintf(b.table, "%s\t%.2f ms\n", name, 1000*time.Since(start).Seconds()/float64(rounds))
	return nil
}

func (b *benchmark) draw(frame figure.Frame) error {
	composition, err := b.figure.Compose(frame, b.figure.Arrange(frame))
	if err != nil {
		return err
	}
	return b.renderer.Draw(composition.Picture(), b.target)
}

func (b *benchmark) timeOrbit(name string, rounds int, draft bool) error {
	return b.time(name, rounds, func(round int) error {
		frame := b.opening
		frame.Pose.Azimuth += 360 * float32(round) / float32(rounds)
		frame.Draft = draft
		return b.draw(frame)
	})
}

func (b *benchmark) timePlaying() error {
	const rounds = 120
	return b.time("playing frame", rounds, func(round int) error {
		frame := b.opening
		frame.Step = float64(b.figure.Plot.Scene.LastStep()*round) / rounds
		frame.Draft = b.figure.Plot.Landscape.Moving && b.renderer.Driver.Software
		frame.Hurried = true
		if b.figure.Panel.FollowsBall() {
			frame.Cycle = int(frame.Step)
		}
		return b.draw(frame)
	})
}

func (b *benchmark) timeDragging() error {
	const rounds = 60
	original := b.figure.Plot.Scene
	what := "a range"
	if original.Numbers() != nil {
		what = "a bias"
	}
	return b.time("frame while dragging "+what, rounds, func(round int) error {
		s, err := dragged(original, float64(round)/rounds)
		if err != nil {
			return err
		}
		if err := b.figure.Adopt(figure.Prepare(s, b.figure.Prepared, true)); err != nil {
			return err
		}
		frame := b.opening
		frame.Draft = b.renderer.Driver.Software
		frame.Hurried = true
		return b.draw(frame)
	})
}

// dragged is a scene some share of the way through a drag of a network's first bias, or else of the top of its x range.
func dragged(s loaded.Scene, share float64) (loaded.Scene, error) {
	if s.Numbers() != nil {
		bias := quantity.Pass{}.Parameter(nn.Parameter{Input: nn.Bias})
		return edit.SetNumbers(s, scene.Change{Of: bias, Value: 2*share - 1})
	}
	x := s.Surface.X.Range
	s.Surface.X.Range = []float64{x[0], x[1] + share*(x[1]-x[0])}
	return s, nil
}

// timeHeights times the back end that the frames have used.
func (b *benchmark) timeHeights() error {
	backend := cmp.Or(b.sampler.Used(), source.CPU)
	sampler := gpu.NewSampler(backend)
	defer sampler.Release()
	grid := plot.NewGrid(b.figure.Plot.Scene.Surface)
	request := b.figure.Plot.Landscape.Surface(0, 0).Request(grid)
	return b.time(fmt.Sprintf("height field, %d×%d, %s", len(grid.X), len(grid.Y), backend), 10, func(int) error {
		_, err := sampler.Sample(parallel.Now(), request)
		return err
	})
}
