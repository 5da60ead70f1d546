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

	"errorscape/internal/cores"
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
		if _, err := io.WriteString(w, "x,y,loss\n"); err != nil {
			return err
		}
		return cores.Write(w, len(grid.Y), func(row int, part *bufio.Writer) {
			y := appendNumber(nil, grid.Y[row], ',')
			for column, x := range xs {
				_, _ = part.Write(appendNumber(append(append(part.AvailableBuffer(), x...), y...), grid.Heights[row*len(xs)+column], '\n')) // which cannot fail
			}
		})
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
	const stepsPerPart = 4096
	_, err := io.WriteString(w, "path,optimizer,step,x,y,loss\n")
	for i := 0; i < len(paths) && err == nil; i++ {
		points, name := paths[i].Points, scene.NameOf(paths[i].Descent.Optimizer)
		if paths[i].Recorded {
			name = "recorded"
		}
		prefix := strconv.Itoa(i+1) + "," + name + ","
		err = cores.Write(w, (len(points)+stepsPerPart-1)/stepsPerPart, func(index int, part *bufio.Writer) {
			for step := index * stepsPerPart; step < min((index+1)*stepsPerPart, len(points)); step++ {
				line := append(strconv.AppendInt(append(part.AvailableBuffer(), prefix...), int64(step), 10), ',')
				_, _ = part.Write(appendNumber(appendNumber(appendNumber(line, points[step].X, ','), points[step].Y, ','), points[step].Loss, '\n')) // which cannot fail
			}
		})
	}
	return err
}
