package store

import "errorscape/internal/stored"

func readGrid(path string) (grid *stored.Grid, err error) {
	if IsTensors(path) || foreign(path) != nil {
		arrays, err := readTensors(path)
		if err == nil {
			grid, err = stored.FromArrays(arrays)
		}
		return grid, about(path, err)
	}
	cells, err := readTable(path, stored.MostSamples*stored.MostSamples)
	if err == nil {
		grid, err = stored.FromTable(cells)
	}
	return grid, about(path, err)
}
