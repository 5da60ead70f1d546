package reference

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"os"
	"testing"
)

//go:embed testdata/iris testdata/digits testdata/deep testdata/run testdata/surface.h5 testdata/models.json
//go:embed testdata/cases/runs
var modelFiles embed.FS

// CopyModels puts the files that testdata/README.md lists into a folder.
func CopyModels(t testing.TB, folder string) {
	t.Helper()
	files, err := fs.Sub(modelFiles, "testdata")
	if err == nil {
		err = os.CopyFS(folder, files)
	}
	if err != nil {
		t.Fatal(err)
	}
}

// Models is what PyTorch finds for the files in deep and run, on the data of iris.
type Models struct {
	// Deep has each file's loss.
	Deep map[string]float64
	Run  struct{ Losses, Errors, X, Y, Explained []float64 }
}

// OfModels comes from testdata/models.py.
func OfModels(t testing.TB) (m Models) {
	t.Helper()
	text, err := modelFiles.ReadFile("testdata/models.json")
	if err == nil {
		err = json.Unmarshal(text, &m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// Relative fails the test unless each of got is within a share of its want.
func Relative(t testing.TB, what string, got, want []float64, share float64) {
	t.Helper()
	if len(got) != len(want) || len(want) == 0 {
		t.Fatalf("%s: got %d values, want %d", what, len(got), len(want))
	}
	for i := range got {
		Close(t, fmt.Sprintf("%s, at %d", what, i), got[i:i+1], want[i:i+1], share*math.Abs(want[i]))
	}
}
