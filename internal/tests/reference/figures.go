package reference

import (
	_ "embed"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

//go:embed testdata/figures.json
var figuresJSON []byte

// Figures is what PyTorch finds for the planes and the lines that papers show, from testdata/figures.py.
type Figures struct {
	// Sharpest comes from dense Hessians. Its Losses are at 0.1 along each of the two eigenvectors.
	Sharpest map[string]struct{ Eigenvalues, Losses []float64 }
	// Places is where the three models of [CopySeeds] are on their plane.
	Places [][]float64
	// AtModels has, for each, the loss and the accuracy on train.csv, and then on test.csv. OnLine has the same from
	// the first model to the second, for α from −0.5 to 1.5 in steps of 0.5.
	AtModels, OnLine [][]float64
}

// OfFigures reads them.
func OfFigures(t testing.TB) (f Figures) {
	t.Helper()
	if err := json.Unmarshal(figuresJSON, &f); err != nil {
		t.Fatal(err)
	}
	return f
}

// CopySeeds puts the runs of [CopyCases] into a folder, with their data parted into train.csv and test.csv.
func CopySeeds(t testing.TB, folder string) {
	t.Helper()
	const trainingRows = 400
	CopyCases(t, "runs", folder)
	text, err := os.ReadFile(filepath.Join(folder, "data.csv"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Fields(string(text))
	header, rows := lines[:1], lines[1:]
	for name, part := range map[string][]string{"train.csv": rows[:trainingRows], "test.csv": rows[trainingRows:]} {
		content := strings.Join(slices.Concat(header, part), "\n") + "\n"
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
