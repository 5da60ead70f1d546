package tables

import (
	"bufio"
	"encoding/csv"
	"io"
	"math"
	"slices"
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
// If several are recorded, a last column has their names.
func PathsCSV(w io.Writer, paths []plot.Path) error {
	const stepsPerPart = 4096
	header := "path,optimizer,step,x,y,loss"
	named := len(slices.DeleteFunc(slices.Clone(paths), func(p plot.Path) bool { return !p.Recorded })) > 1
	if named {
		header += ",run"
	}
	_, err := io.WriteString(w, header+"\n")
	for i := 0; i < len(paths) && err == nil; i++ {
		points, name := paths[i].Points, scene.NameOf(paths[i].Descent.Optimizer)
		if paths[i].Recorded {
			name = "recorded"
		}
		prefix := strconv.Itoa(i+1) + "," + name + ","
		afterLoss, suffix := byte('\n'), ""
		if named {
			afterLoss, suffix = ',', csvLine(paths[i].Name)
		}
		err = parallel.Write(w, (len(points)+stepsPerPart-1)/stepsPerPart, func(index int, part *bufio.Writer) {
			for step := index * stepsPerPart; step < min((index+1)*stepsPerPart, len(points)); step++ {
				line := append(strconv.AppendInt(append(part.AvailableBuffer(), prefix...), int64(step), 10), ',')
				line = appendNumber(appendNumber(line, points[step].X, ','), points[step].Y, ',')
				line = appendNumber(line, points[step].Loss, afterLoss)
				_, _ = part.Write(append(line, suffix...)) // which cannot fail
			}
		})
	}
	return err
}
