package reference

import (
	_ "embed"
	"encoding/json"
	"testing"
)

//go:embed testdata/penalties.json
var penaltiesJSON string

// PenalisedRun is one of PyTorch's runs under L1 and L2 penalties, from testdata/penalties.py.
type PenalisedRun struct {
	// Surface is a scene's TOML up to its penalty, and Keys the rest.
	Surface, Keys string
	// End has every parameter after the last step, and Loss the penalised loss there.
	End  []float64
	Loss float64
}

// PenalisedRuns reads them all.
func PenalisedRuns(t testing.TB) []PenalisedRun {
	t.Helper()
	var file struct {
		Surfaces map[string]string
		Runs     []PenalisedRun
	}
	if err := json.Unmarshal([]byte(penaltiesJSON), &file); err != nil {
		t.Fatal(err)
	}
	for i, run := range file.Runs {
		file.Runs[i].Surface = file.Surfaces[run.Surface]
	}
	return file.Runs
}
