// Package tables writes grids of heights and paths as CSV or as NumPy arrays.
package tables

import (
	"archive/zip"
	"bufio"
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
	if s := land.Scene; s.HasNetwork() && !gridfile.IsLoss(d.Names[2]) { // whose label may be any letter
		d.Names[2] = "Loss " + d.Names[2]
	}
	if source := land.Scene.Files.Grid; source != nil {
		own := source.Within(land.Scene.Surface.X.Range, land.Scene.Surface.Y.Range).Samples()
		for axis, count := range own {
			d.Computed[axis] = min(d.Computed[axis], max(count, 2)) // even a part of one cell has its corners
		}
	}
	return d
}

// csvHeader is x,y,loss, on which scripts rely. Where that alone would mislead, the description follows it.
func csvHeader(grid plot.Grid, d gridfile.Description) []string {
	header := []string{"x", "y", "loss"}
	if gridfile.IsLoss(d.Names[2]) && d.Computed == [2]int{len(grid.X), len(grid.Y)} {
		return header
	}
	for axis, key := range gridfile.NameKeys() {
		header = append(header, key+"="+d.Names[axis])
	}
	return append(header, fmt.Sprintf("%s=%dx%d", gridfile.ComputedKey, d.Computed[0], d.Computed[1]))
}

// GridCSV returns a writer of the grid as x,y,loss, with x varying fastest.
func GridCSV(grid plot.Grid, d gridfile.Description) func(io.Writer) error {
	return func(w io.Writer) error {
		xs := make([][]byte, len(grid.X))
		for column, x := range grid.X {
			xs[column] = appendNumber(nil, x, ',')
		}
		if err := csv.NewWriter(w).WriteAll([][]string{csvHeader(grid, d)}); err != nil {
			return err
		}
		return parallel.Write(w, len(grid.Y), func(row int, part *bufio.Writer) {
			y := appendNumber(nil, grid.Y[row], ',')
			for column, x := range xs {
				line := append(append(part.AvailableBuffer(), x...), y...)
				_, _ = part.Write(appendNumber(line, grid.Heights[row*len(xs)+column], '\n')) // which cannot fail
			}
		})
	}
}

// GridNPZ returns a writer of the arrays x, y and loss, of their description, and of some paths.
// They are uncompressed, as numpy.savez has them.
func GridNPZ(grid plot.Grid, d gridfile.Description, paths []plot.Path) func(io.Writer) error {
	type array struct {
		name  string
		write func(io.Writer) error
	}
	arrays := []array{
		{"x.npy", func(w io.Writer) error { return npy.Write(w, grid.X) }},
		{"y.npy", func(w io.Writer) error { return npy.Write(w, grid.Y) }},
		{"loss.npy", func(w io.Writer) error {
			return npy.Write(w, mat.NewDense(len(grid.Y), len(grid.X), grid.Heights))
		}},
	}
	for axis, key := range gridfile.NameKeys() {
		arrays = append(arrays, array{key + ".npy", func(w io.Writer) error { return npy.Write(w, d.Names[axis]) }})
	}
	computed := []int64{int64(d.Computed[0]), int64(d.Computed[1])}
	arrays = append(arrays, array{gridfile.ComputedKey + ".npy", func(w io.Writer) error {
		return npy.Write(w, computed)
	}})
	for i, path := range paths {
		steps, name := gridfile.PathKeys(i)
		arrays = append(arrays, array{steps + ".npy", func(w io.Writer) error { return npy.Write(w, pathRows(path)) }})
		if path.Name != "" {
			arrays = append(arrays, array{name + ".npy", func(w io.Writer) error { return npy.Write(w, path.Name) }})
		}
	}
	return func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, array := range arrays {
			member, err := archive.CreateHeader(&zip.FileHeader{Name: array.name, Method: zip.Store})
			if err != nil {
				return err
			}
			buffered := bufio.NewWriter(member)
			if err := array.write(buffered); err != nil {
				return err
			}
			if err := buffered.Flush(); err != nil {
				return err
			}
		}
		return archive.Close()
	}
}

// pathRows has a loss for each step only if that is the path's own. It ends before a number that is too large to be
// read again.
func pathRows(path plot.Path) *mat.Dense {
	columns, numbers := 2, []float64{}
	if path.Floats {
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
