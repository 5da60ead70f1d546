package export

import (
	"bufio"
	"io"
	"math"
	"strconv"

	"errorscape/internal/cores"
	"errorscape/internal/landscape"
	"errorscape/internal/scene"
)

func appendNumber(line []byte, value float64, end byte) []byte {
	if math.IsNaN(value) {
		return append(append(line, "nan"...), end)
	}
	return append(strconv.AppendFloat(line, value, 'g', -1, 64), end)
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
