package store

import (
	"cmp"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/files/table"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

func readGrid(s loaded.Scene, files *scene.Files) error {
	const mostRows = gridfile.MostSamples * gridfile.MostSamples
	path := s.Locate(s.Surface.File)
	held, err := readNumbers(path, table.Options{Decimal: s.Table.Decimal, Header: s.Table.Header, MostRows: mostRows})
	err = cmp.Or(checkFingerprint("grid-file", path, held.fingerprint, s.Fingerprints.Grid), about(path, err))
	if err != nil {
		return err
	}
	files.Fingerprints.Grid = held.fingerprint
	if held.cells == nil {
		files.Metrics, err = gridfile.FromArrays(held.arrays)
		return about(path, err)
	}
	files.Metrics, err = gridfile.FromTable(held.cells, s.Table.Header != "")
	return about(path, held.cells.Explain(err))
}
