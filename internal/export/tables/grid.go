// Package tables writes grids of heights and paths as CSV or as NumPy arrays.
package tables

import (
	"archive/zip"
	"bufio"
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"codeberg.org/sbinet/npyio/npy"
	"gonum.org/v1/gonum/mat"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/files/table"
	"errorscape/internal/parallel"
	"errorscape/internal/plot"
)

// Describe says what a landscape's grid measures, and from how many samples it comes.
func Describe(land *plot.Landscape, grid plot.Grid) gridfile.Description {
	d := gridfile.Description{Names: land.AxisNames(), Computed: [2]int{len(grid.X), len(grid.Y)}}
	d.Names[2] = land.MetricName()
	if known, found := land.KnownSamples(); found {
		for axis, count := range known.Samples() {
			d.Computed[axis] = min(d.Computed[axis], max(count, 2)) // even a part of one cell has its corners
		}
	}
	return d
}

// Grid is heights, with what a file may say about them. Those of a function of one variable have no Y.
type Grid struct {
	plot.Grid
	Description gridfile.Description
	// Paths go into the formats that hold any.
	Paths []plot.Path
	// Line is nil unless the heights are those of a stored line. It has all its metrics, the shown one first.
	Line gridfile.Metrics
}

// csvHeader is x,y,loss, on which scripts rely. Where that alone would mislead, the description follows it.
func csvHeader(grid Grid) []string {
	header, d := []string{"x", "y", "loss"}, grid.Description
	if gridfile.IsLoss(d.Names[2]) && d.Computed == [2]int{len(grid.X), len(grid.Y)} {
		return header
	}
	for axis, key := range gridfile.NameKeys() {
		header = append(header, key+"="+d.Names[axis])
	}
	return append(header, fmt.Sprintf("%s=%dx%d", gridfile.ComputedKey, d.Computed[0], d.Computed[1]))
}

// GridCSV writes the rows x,y,loss, with x varying fastest.
func GridCSV(w io.Writer, grid Grid) error {
	if grid.Y == nil {
		return curveCSV(w, grid)
	}
	if err := csv.NewWriter(w).WriteAll([][]string{csvHeader(grid)}); err != nil {
		return err
	}
	xs := make([][]byte, len(grid.X))
	for column, x := range grid.X {
		xs[column] = appendNumber(nil, x, ',')
	}
	return parallel.Write(w, len(grid.Y), func(row int, part *bufio.Writer) {
		y := appendNumber(nil, grid.Y[row], ',')
		for column, x := range xs {
			line := append(part.AvailableBuffer(), x...)
			line = append(line, y...)
			line = appendNumber(line, grid.Heights[row*len(xs)+column], '\n')
			_, _ = part.Write(line) // which cannot fail
		}
	})
}

// curveCSV writes the rows x,loss. A stored line has a column for each metric, under its own name.
func curveCSV(w io.Writer, curve Grid) error {
	header, columns := []string{"x", "loss"}, [][]float64{curve.Heights}
	if curve.Line != nil {
		header, columns = header[:1], nil
	}
	for _, metric := range curve.Line {
		header = append(header, cmp.Or(metric.Names[2], "loss"))
		columns = append(columns, metric.Heights)
	}
	if err := csv.NewWriter(w).WriteAll([][]string{header}); err != nil {
		return err
	}
	var text []byte
	for i, x := range curve.X {
		text = appendNumber(text, x, ',')
		for _, heights := range columns {
			text = appendNumber(text, heights[i], ',')
		}
		text[len(text)-1] = '\n'
	}
	_, err := w.Write(text)
	return err
}

// GridNPZ writes the arrays x, y and loss, their description, and the paths. They are uncompressed, as numpy.savez
// has them.
func GridNPZ(w io.Writer, grid Grid) error {
	if grid.Line != nil {
		return MetricsNPZ(w, grid.Line)
	}
	d := grid.Description
	archive := &npzWriter{zip: zip.NewWriter(w)}
	addArray(archive, "x", grid.X)
	if grid.Y == nil {
		addArray(archive, "loss", grid.Heights)
		return archive.close()
	}
	addArray(archive, "y", grid.Y)
	addArray(archive, "loss", mat.NewDense(len(grid.Y), len(grid.X), grid.Heights))
	for axis, key := range gridfile.NameKeys() {
		addArray(archive, key, d.Names[axis])
	}
	addArray(archive, gridfile.ComputedKey, []int64{int64(d.Computed[0]), int64(d.Computed[1])})
	for i, path := range grid.Paths {
		stepsKey, nameKey := gridfile.PathKeys(i)
		addArray(archive, stepsKey, pathRows(path))
		if path.Name != "" {
			addArray(archive, nameKey, path.Name)
		}
	}
	return archive.close()
}

// npzWriter keeps its first error, and writes nothing after that.
type npzWriter struct {
	zip *zip.Writer
	err error
}

func (archive *npzWriter) close() error {
	if archive.err != nil {
		return archive.err
	}
	return archive.zip.Close()
}

func addArray[T []float64 | []int64 | string | *mat.Dense](archive *npzWriter, name string, array T) {
	if archive.err != nil {
		return
	}
	member, err := archive.zip.CreateHeader(&zip.FileHeader{Name: name + ".npy", Method: zip.Store})
	if err != nil {
		archive.err = err
		return
	}
	buffered := bufio.NewWriter(member)
	archive.err = cmp.Or(npy.Write(buffered, array), buffered.Flush())
}

// pathRows has a loss for each step only if that is the path's own. It ends before a number that is too large to be
// read again.
func pathRows(path plot.Path) *mat.Dense {
	columns, numbers := 2, []float64{}
	if path.OwnHeights {
		columns = 3
	}
	for step, point := range path.Points {
		values := point.Values()
		if step > 0 && slices.ContainsFunc(values[:columns], table.Unfit) {
			break
		}
		numbers = append(numbers, values[:columns]...)
	}
	return mat.NewDense(len(numbers)/columns, columns, numbers)
}
