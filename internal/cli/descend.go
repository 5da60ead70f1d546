package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/export"
	"errorscape/internal/figure/content"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

func descendCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "descend [SOURCE]",
		Short:   "Print the paths as CSV",
		Example: "  errorscape descend --start -2,6 --optimizer adam --lr 0.1 --lr 0.5 -o paths.csv",
	}
	c := newCall(cmd, scene.InDescend)
	c.allowOutput(export.Formats(export.Paths))
	return c.withSource(defaultSource, func(s loaded.Scene) error {
		land, err := runPaths(c.console, s)
		if err != nil {
			return err
		}
		if err := c.write(func(w io.Writer) error { return c.output.format.WritePaths(w, land) }); err != nil {
			return err
		}
		c.console.note(describeEndings(land)...)
		return nil
	})
}

// runPaths runs a scene's paths, and says how well any model does.
func runPaths(console *console, s loaded.Scene) (*plot.Landscape, error) {
	land := plot.NewAs(console.job("training"), s, nil)
	console.note(land.Report()...)
	return land, land.Err()
}

// describeEndings says what became of each path, as the legend would, and the loss of any minimum.
func describeEndings(land *plot.Landscape) []string {
	if len(land.Paths) == 0 && land.Scene.Traits().RecordsPaths {
		return []string{"There is no path; train one with --optimizer or --start."}
	}
	span, noPlot := land.HeightRange()
	box, last := land.Box(span), land.Scene.LastStep()
	var lines []string
	for i, path := range land.Paths {
		if path.Recorded && path.Name == "" {
			continue
		}
		ending := path.Outcome(last)
		if noPlot == nil && !ending.AtMinimum() { // a minimum is worth more than where it lies
			ending = box.Outcome(path, float64(last))
		}
		lines = append(lines, describeEnding(i+1, path, ending, last))
	}
	return lines
}

func describeEnding(number int, path plot.Path, ending plot.Outcome, lastStep int) string {
	how := fmt.Sprintf("%s at rate %v", path.Descent.Optimizer, path.Descent.Rate)
	for _, words := range content.ScheduleAndNoise(path.Descent) {
		how += ", " + strings.ReplaceAll(words, "\u00a0", " ")
	}
	name := fmt.Sprintf("Path %d (%s)", number, how)
	switch {
	case path.Name != "":
		return fmt.Sprintf("Path %d (%s) at step %d: %s.", number, path.Name, path.Steps(), ending)
	case path.Singular():
		return fmt.Sprintf("%s: %s; try another start, or --weight-decay, which adds to its diagonal.", name, ending)
	case path.Diverged() && (path.Undefined || path.Steps() == 0):
		return fmt.Sprintf("%s: %s.", name, ending)
	case path.Diverged() || ending == plot.Diverging:
		return fmt.Sprintf("%s: %s; try a lower --lr.", name, ending)
	case ending.AtMinimum():
		end, _ := path.At(lastStep)
		return fmt.Sprintf("%s at step %d: %s, at a height of %.6g.", name, path.Steps(), ending, end.Loss)
	}
	return fmt.Sprintf("%s at step %d: %s.", name, path.Steps(), ending)
}
