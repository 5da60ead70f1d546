package stored

import (
	"cmp"

	"errorscape/internal/files/datafile"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/files/table"
	"errorscape/internal/source/kind"
)

// Files is what a grid's file holds.
type Files struct {
	Metrics     gridfile.Metrics
	fingerprint string
}

// Read implements [kind.FileBacked].
func (d *Definition) Read(folder string) (kind.Contents, error) {
	const maxRows = gridfile.MostSamples * gridfile.MostSamples
	path := datafile.Locate(folder, d.Surface.File)
	options := table.Options{Decimal: d.Table.Decimal, Header: d.Table.Header, MostRows: maxRows}
	held, err := datafile.ReadNumbers(path, options)
	return d.contentsOf(path, held, err)
}

// ReadFrom implements [kind.Portable].
func (d *Definition) ReadFrom(files map[string][]byte) (kind.Contents, error) {
	held, err := datafile.ParseArrays(files[d.Surface.File])
	return d.contentsOf(d.Surface.File, held, err)
}

// contentsOf takes the result of reading the file at a path.
func (d *Definition) contentsOf(path string, held datafile.Numbers, err error) (kind.Contents, error) {
	changed := datafile.CheckFingerprint("grid-file", path, held.Fingerprint, d.Fingerprints.Grid)
	if err := cmp.Or(changed, datafile.Error(path, err)); err != nil {
		return nil, err
	}
	metrics, err := d.metricsIn(held)
	if err != nil {
		return nil, datafile.Error(path, err)
	}
	return &Files{Metrics: metrics, fingerprint: held.Fingerprint}, nil
}

func (d *Definition) metricsIn(held datafile.Numbers) (gridfile.Metrics, error) {
	if held.Table == nil {
		return gridfile.FromArrays(held.Arrays)
	}
	metrics, err := gridfile.FromTable(held.Table, d.Table.Header != "")
	return metrics, held.Table.Explain(err)
}

// IsFileContents implements [kind.Contents].
func (*Files) IsFileContents() {}
