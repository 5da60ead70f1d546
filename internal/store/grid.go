package store

import (
	"errorscape/internal/scene"
	"errorscape/internal/stored"
	"errorscape/internal/table"
)

func readGrid(path string, settled scene.Table) (metrics stored.Metrics, err error) {
	options := table.Options{Decimal: settled.Decimal, Header: settled.Header, MostRows: stored.MostSamples * stored.MostSamples}
	arrays, cells, err := readNumbers(path, options)
	switch {
	case err != nil:
	case cells != nil:
		metrics, err = stored.FromTable(cells, settled.Header != "")
		err = cells.Explain(err)
	default:
		metrics, err = stored.FromArrays(arrays)
	}
	return metrics, about(path, err)
}
