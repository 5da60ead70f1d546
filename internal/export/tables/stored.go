package tables

import (
	"archive/zip"
	"cmp"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"errorscape/internal/files/gridfile"
)

// Array is one that a job keeps beside its grid. It has a text or else values. Its name should start with
// [gridfile.JobPrefix], so that the grid's reader passes over it.
type Array struct {
	Name   string
	Text   string
	Values []float64
}

// MetricsNPZ writes all that [gridfile.FromArrays] needs to give the same metrics again, and then the extras.
// Each metric has its own paths and says whether it is a rate. All other remarks are the first's.
func MetricsNPZ(w io.Writer, metrics gridfile.Metrics, extras ...Array) error {
	archive := &npzWriter{zip: zip.NewWriter(w)}
	archive.addAxes(metrics[0])
	for i, grid := range metrics {
		archive.addMetric(i, grid)
	}
	archive.addRemarks(metrics[0].Remarks)
	for _, extra := range extras {
		if extra.Text != "" {
			addArray(archive, extra.Name, extra.Text)
		} else {
			addArray(archive, extra.Name, extra.Values)
		}
	}
	return archive.close()
}

func (archive *npzWriter) addAxes(grid *gridfile.Grid) {
	addArray(archive, "x", grid.X)
	addArray(archive, gridfile.XNameKey, cmp.Or(grid.Names[0], "x"))
	if !grid.IsLine() {
		addArray(archive, "y", grid.Y)
		addArray(archive, gridfile.YNameKey, cmp.Or(grid.Names[1], "y"))
	}
	computed := grid.Samples()
	addArray(archive, gridfile.ComputedKey, []int64{int64(computed[0]), int64(computed[1])})
}

func (archive *npzWriter) addMetric(index int, grid *gridfile.Grid) {
	heightsKey, nameKey := gridfile.MetricKeys(index)
	if grid.IsLine() {
		addArray(archive, heightsKey, grid.Heights)
	} else {
		addArray(archive, heightsKey, mat.NewDense(len(grid.Y), len(grid.X), grid.Heights))
	}
	addArray(archive, nameKey, grid.Metric())
	prefix := gridfile.DetailPrefix(index)
	if grid.Remarks.Rate {
		archive.addFlag(prefix+gridfile.RateKey, true)
	}
	// The reader lays the first metric's paths on any other that has none of its own.
	if index > 0 && !slices.ContainsFunc(grid.Paths, gridfile.Path.HasHeights) {
		return
	}
	for i, path := range grid.Paths {
		stepsKey, nameKey := gridfile.PathKeys(i)
		archive.addPath(prefix+stepsKey, prefix+nameKey, path)
	}
}

func (archive *npzWriter) addRemarks(remarks gridfile.Remarks) {
	archive.addText(gridfile.TitleKey, remarks.Title)
	archive.addText(gridfile.SubtitlesKey, strings.Join(remarks.Subtitles, "\n"))
	archive.addText(gridfile.CaveatsKey, strings.Join(remarks.Caveats, "\n"))
	archive.addText(gridfile.MeasureKey, remarks.Measure)
	for axis, key := range gridfile.VarianceKeys() {
		archive.addText(key, remarks.Variance[axis])
	}
	archive.addMarks(remarks.Marks)
}

func (archive *npzWriter) addMarks(marks []gridfile.Mark) {
	if len(marks) == 0 {
		return
	}
	var names []string
	var places []float64
	for _, mark := range marks {
		names = append(names, strings.ReplaceAll(mark.Name, "\n", " "))
		places = append(places, mark.X, mark.Y)
	}
	addArray(archive, gridfile.MarksKey, mat.NewDense(len(marks), 2, places))
	addArray(archive, gridfile.MarkNamesKey, cmp.Or(strings.Join(names, "\n"), " "))
}

func (archive *npzWriter) addPath(stepsKey, nameKey string, path gridfile.Path) {
	addArray(archive, stepsKey, mat.NewDense(len(path.Steps), len(path.Steps[0]), slices.Concat(path.Steps...)))
	archive.addText(nameKey, path.Name)
	if path.Projected != nil {
		archive.addFlag(stepsKey+gridfile.ProjectedSuffix, *path.Projected)
	}
	if path.Checkpoints {
		archive.addFlag(stepsKey+gridfile.CheckpointsSuffix, true)
	}
	if path.Unbroken {
		archive.addFlag(stepsKey+gridfile.UnbrokenSuffix, true)
	}
	archive.addPassages(stepsKey, path.Passages)
}

func (archive *npzWriter) addPassages(stepsKey string, passages []gridfile.Passage) {
	var counts []int64
	var heights []float64
	for _, passage := range passages {
		if passage.Unknown {
			counts = append(counts, gridfile.UnknownCount)
			continue
		}
		counts = append(counts, int64(len(passage.Heights)))
		heights = append(heights, passage.Heights...)
	}
	if counts != nil {
		addArray(archive, stepsKey+gridfile.CountsSuffix, counts)
	}
	if heights != nil {
		addArray(archive, stepsKey+gridfile.BetweenSuffix, heights)
	}
}

// addText leaves an empty one out.
func (archive *npzWriter) addText(name, text string) {
	if text != "" {
		addArray(archive, name, text)
	}
}

func (archive *npzWriter) addFlag(name string, value bool) {
	flag := []int64{0}
	if value {
		flag[0] = 1
	}
	addArray(archive, name, flag)
}
