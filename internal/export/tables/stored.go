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

// MetricsNPZ writes all that [gridfile.FromArrays] needs to give the same metrics again, and nothing else.
func MetricsNPZ(w io.Writer, metrics gridfile.Metrics) error {
	first := metrics[0]
	archive := &npzWriter{zip: zip.NewWriter(w)}
	addArray(archive, "x", first.X)
	addArray(archive, "y", first.Y)
	addArray(archive, gridfile.XNameKey, cmp.Or(first.Names[0], "x"))
	addArray(archive, gridfile.YNameKey, cmp.Or(first.Names[1], "y"))
	computed := first.Samples()
	addArray(archive, gridfile.ComputedKey, []int64{int64(computed[0]), int64(computed[1])})
	for i, grid := range metrics {
		heightsKey, nameKey := gridfile.MetricKeys(i)
		addArray(archive, heightsKey, mat.NewDense(len(grid.Y), len(grid.X), grid.Heights))
		addArray(archive, nameKey, grid.Metric())
	}
	archive.addRemarks(first.Remarks)
	for i, path := range first.Paths {
		archive.addPath(i, path)
	}
	return archive.close()
}

func (archive *npzWriter) addRemarks(remarks gridfile.Remarks) {
	archive.addText(gridfile.SubtitlesKey, strings.Join(remarks.Subtitles, "\n"))
	archive.addText(gridfile.MeasureKey, remarks.Measure)
	for axis, key := range gridfile.VarianceKeys() {
		archive.addText(key, remarks.Variance[axis])
	}
	if remarks.Rate {
		archive.addFlag(gridfile.RateKey, true)
	}
}

func (archive *npzWriter) addPath(index int, path gridfile.Path) {
	stepsKey, nameKey := gridfile.PathKeys(index)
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
