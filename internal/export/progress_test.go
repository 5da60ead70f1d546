package export_test

import (
	"slices"
	"testing"

	"errorscape/internal/export"
	"errorscape/internal/loaded"
)

func TestSlowWorkIsReportedAsATaskOfItsOwn(t *testing.T) {
	t.Parallel()
	for task, slowDown := range map[string]func(*loaded.Scene){
		"training": func(s *loaded.Scene) { s.Training.Steps = 100_000 },
		"heights":  func(s *loaded.Scene) { s.Surface.Grid = []int{513, 513} },
		"basins": func(s *loaded.Scene) {
			s.Picture.Basins = true
			s.Training.Steps = 5
		},
	} {
		r := request(t, "bowl", export.Still())
		slowDown(&r.Scene)
		var device blankDevice
		shares := map[string][]float64{}
		host := device.host()
		host.Progress = func(task string, done float64) { shares[task] = append(shares[task], done) }
		if _, err := export.Run(t.Context(), r, host); err != nil {
			t.Fatal(err)
		}
		if own := shares[task]; len(shares) != 2 || len(own) < 2 || !slices.IsSorted(own) || slices.Max(own) != 1 {
			t.Errorf("%s has %d reports, among %d tasks; want it and the file to end", task, len(own), len(shares))
		}
	}
}
