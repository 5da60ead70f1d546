package export

import (
	"archive/zip"
	"bufio"
	"io"
	"math"
	"strconv"

	"codeberg.org/sbinet/npyio/npy"
	"gonum.org/v1/gonum/mat"

	"errorscape/internal/landscape"
	"errorscape/internal/scene"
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

// GridNPZ returns a writer of the arrays x, y and loss, uncompressed as numpy.savez has them.
func GridNPZ(grid landscape.Grid) func(io.Writer) error {
	return func(w io.Writer) error {
		archive := zip.NewWriter(w)
		for _, array := range []struct {
			name  string
			write func(io.Writer) error
		}{
			{"x.npy", func(w io.Writer) error { return npy.Write(w, grid.X) }},
			{"y.npy", func(w io.Writer) error { return npy.Write(w, grid.Y) }},
			{"loss.npy", func(w io.Writer) error { return npy.Write(w, mat.NewDense(len(grid.Y), len(grid.X), grid.Heights)) }},
		} {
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

// PathsCSV writes every step of the paths, which are numbered from 1 as in the legend.
func PathsCSV(w io.Writer, paths []landscape.Path) error {
	lines := []byte("path,optimizer,step,x,y,loss\n")
	for i, path := range paths {
		prefix := strconv.Itoa(i+1) + "," + scene.NameOf(path.History.Descent.Optimizer) + ","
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
