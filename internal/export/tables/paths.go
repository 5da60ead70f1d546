package tables

import (
	"bufio"
	"encoding/csv"
	"io"
	"math"
	"strconv"
	"strings"

	"errorscape/internal/parallel"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

func appendNumber(line []byte, value float64, end byte) []byte {
	if math.IsNaN(value) {
		return append(append(line, "nan"...), end)
	}
	return append(strconv.AppendFloat(line, value, 'g', -1, 64), end)
}

// csvLine is a last cell, quoted if it needs that, and the end of its line.
func csvLine(cell string) string {
	var line strings.Builder
	_ = csv.NewWriter(&line).WriteAll([][]string{{cell}}) // which cannot fail
	return line.String()
}

// PathsCSV writes every step of the paths, which are numbered from 1 as in the legend.
// A function of one variable has no column y. If several paths are recorded, a last column has their names.
func PathsCSV(w io.Writer, land *plot.Landscape) error {
	paths, hasY := land.Paths, !land.Scene.Surface.OneVariable()
	recorded := 0
	for _, path := range paths {
		if path.Recorded {
			recorded++
		}
	}
	named := recorded > 1
	header := "path,optimizer,step,x,y,loss"
	if !hasY {
		header = "path,optimizer,step,x,loss"
	}
	if named {
		header += ",run"
	}
	if _, err := io.WriteString(w, header+"\n"); err != nil {
		return err
	}
	for i, path := range paths {
		if err := writePath(w, i+1, path, hasY, named); err != nil {
			return err
		}
	}
	return nil
}

func writePath(w io.Writer, number int, path plot.Path, hasY, named bool) error {
	const stepsPerPart = 4096
	optimizer := scene.NameOf(path.Descent.Optimizer)
	if path.Recorded {
		optimizer = "recorded"
	}
	prefix := strconv.Itoa(number) + "," + optimizer + ","
	afterLoss, suffix := byte('\n'), ""
	if named {
		afterLoss, suffix = ',', csvLine(path.Name)
	}
	parts := (len(path.Points) + stepsPerPart - 1) / stepsPerPart
	return parallel.Write(w, parts, func(index int, part *bufio.Writer) {
		first := index * stepsPerPart
		for step := first; step < min(first+stepsPerPart, len(path.Points)); step++ {
			point := path.Points[step]
			line := append(part.AvailableBuffer(), prefix...)
			line = strconv.AppendInt(line, int64(step), 10)
			line = append(line, ',')
			line = appendNumber(line, point.X, ',')
			if hasY {
				line = appendNumber(line, point.Y, ',')
			}
			line = appendNumber(line, point.Loss, afterLoss)
			_, _ = part.Write(append(line, suffix...)) // which cannot fail
		}
	})
}
