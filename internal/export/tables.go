package export

import (
	"archive/zip"
	"bufio"
	"io"
	"math"
	"slices"
	"strconv"

	"codeberg.org/sbinet/npyio/npy"
	"gonum.org/v1/gonum/mat"

	"errorscape/internal/landscape"
	"errorscape/internal/scene"
	"errorscape/internal/table"
)

func appendNumber(line []byte, value float64, end byte) []byte {
	if math.IsNaN(value) {
		return append(append(line, "nan"...), end)
	}
	return append(strconv.AppendFloat(line, value, 'g', -1, 64), end)
}

// GridCSV returns a writer of the grid as x,y,loss, with x varying fastest.
func GridCSV(grid landscape.Grid) func(io.Writer) error {
	return func(w io.Writer) error {
		xs := make([][]byte, len(grid.X))
		for column, x := range grid.X {
			xs[column] = appendNumber(nil, x, ',')
		}
		lines := []byte("x,y,loss\n")
		for row := range grid.Y {
			y := appendNumber(nil, grid.Y[row], ',')
			for column, x := range xs {
				lines = appendNumber(append(append(lines, x...), y...), grid.Heights[row*len(xs)+column], '\n')
			}
			if _, err := w.Write(lines); err != nil {
				return err
			}
			lines = lines[:0]
		}
		return nil
	}
}

// GridNPZ returns a writer of the arrays x, y and loss, and of a path unless that is nil, uncompressed as numpy.savez has them.
func GridNPZ(grid landscape.Grid, path *landscape.Path) func(io.Writer) error {
	type array struct {
		name  string
		write func(io.Writer) error
	}
	arrays := []array{
		{"x.npy", func(w io.Writer) error { return npy.Write(w, grid.X) }},
		{"y.npy", func(w io.Writer) error { return npy.Write(w, grid.Y) }},
		{"loss.npy", func(w io.Writer) error { return npy.Write(w, mat.NewDense(len(grid.Y), len(grid.X), grid.Heights)) }},
	}
	if path != nil {
		arrays = append(arrays, array{"path.npy", func(w io.Writer) error { return npy.Write(w, pathRows(*path)) }})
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

// pathRows has a loss for each step only if that is the path's own. It ends before a number that is too large to be read again.
func pathRows(path landscape.Path) *mat.Dense {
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

// PathsCSV writes every step of the paths, which are numbered from 1 as in the legend.
func PathsCSV(w io.Writer, paths []landscape.Path) error {
	lines := []byte("path,optimizer,step,x,y,loss\n")
	for i, path := range paths {
		name := scene.NameOf(path.Descent.Optimizer)
		if path.Recorded {
			name = "recorded"
		}
		prefix := strconv.Itoa(i+1) + "," + name + ","
		for step, point := range path.Points {
			lines = append(strconv.AppendInt(append(lines, prefix...), int64(step), 10), ',')
			lines = appendNumber(appendNumber(appendNumber(lines, point.X, ','), point.Y, ','), point.Loss, '\n')
			if len(lines) >= 1<<16 {
				if _, err := w.Write(lines); err != nil {
					return err
				}
				lines = lines[:0]
			}
		}
	}
	_, err := w.Write(lines)
	return err
}
