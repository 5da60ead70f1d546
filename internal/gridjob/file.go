package gridjob

import (
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"errorscape/internal/export/tables"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/source/adaptive"
	"errorscape/internal/source/remote"
	"errorscape/internal/teach/notation"
)

// The arrays that a job keeps beside its grid.
const (
	fingerprintKey = gridfile.JobPrefix + "fingerprint"
	// computedKey has a 1 for each sample that is computed, and a 0 for each that is interpolated.
	computedKey    = gridfile.JobPrefix + "computed"
	eigenvaluesKey = gridfile.JobPrefix + "eigenvalues"
)

// saveIfDue saves about once a second, or as much less often as leaves the job nearly all of its time.
func (j *job) saveIfDue() {
	if j.nextSave.IsZero() {
		j.nextSave = time.Now().Add(time.Second)
	}
	start := time.Now()
	if start.Before(j.nextSave) {
		return
	}
	err := j.save(false)
	j.nextSave = time.Now().Add(max(time.Second, 50*time.Since(start)))
	if err != nil {
		// Windows refuses to replace a file while a window is reading it. The last save reports any lasting fault.
		j.console.note("Not saved this time: " + err.Error() + ".")
	}
}

// save writes all that is known, and interpolates the rest.
func (j *job) save(finished bool) error {
	if len(j.known) == 0 {
		return nil
	}
	computed := make([]float64, len(j.grid.Computed))
	for sample := range j.known {
		computed[sample] = 1
	}
	extras := []tables.Array{
		{Name: fingerprintKey, Text: j.source.Fingerprint().String()},
		{Name: computedKey, Values: computed},
	}
	if j.source.Eigenvalues != nil {
		extras = append(extras, tables.Array{Name: eigenvaluesKey, Values: j.source.Eigenvalues})
	}
	metrics := j.metrics(finished)
	err := atomicfile.Replace(j.File, func(w io.Writer) error { return tables.MetricsNPZ(w, metrics, extras...) })
	if err == nil && !j.shown && !finished && metrics[0].CheckCells() == nil {
		j.shown = true
		_ = j.Model.Send(remote.Request{Call: remote.Show}) // the next request fails too
	}
	return err
}

func (j *job) metrics(finished bool) (metrics gridfile.Metrics) {
	all := adaptive.NewGrid(j.grid.X, j.grid.Y, len(j.Model.Metrics))
	for sample, values := range j.known {
		all.Set(sample, values)
	}
	described := j.source.Description
	remarks := gridfile.Remarks{
		Title:     j.Name,
		Subtitles: j.subtitles(),
		Caveats:   j.caveats(finished),
		Marks:     j.marks,
		Variance:  described.Qualifiers,
	}
	for i, metric := range j.Model.Metrics {
		grid := &gridfile.Grid{X: all.X, Heights: all.Heights(i), Remarks: remarks}
		grid.Names = [3]string{described.Axes[0], described.Axes[1], metric.Name}
		grid.Remarks.Rate = metric.Rate
		if j.Directions != line {
			grid.Y = all.Y
		}
		if j.paths != nil {
			grid.Paths = j.paths[i]
		}
		metrics = append(metrics, grid)
	}
	return metrics
}

func (j *job) subtitles() (lines []string) {
	if j.score != "" {
		lines = append(lines, j.score+".")
	}
	lines = append(lines, j.source.Description.Note+".")
	if j.Refreshes {
		lines = append(lines, "Batch-norm statistics are worked out at each point.")
	}
	return lines
}

// caveats says which samples are not true ones.
func (j *job) caveats(finished bool) (lines []string) {
	computed, all := len(j.known), len(j.grid.Computed)
	switch {
	case computed < all && finished:
		const form = "Interpolated from %d of %d samples, to about %s%% of the loss's range."
		lines = append(lines, fmt.Sprintf(form, computed, all, notation.Rounded(100*j.Tolerance, 2)))
	case computed < all:
		lines = append(lines, fmt.Sprintf("Unfinished: interpolated from %d of %d samples.", computed, all))
	}
	if holes := j.holes(); holes > 0 {
		lines = append(lines, fmt.Sprintf("Left out: %d of the samples, which overflow or are undefined.", holes))
	}
	return lines
}

// holes counts the samples that lack some metric.
func (j *job) holes() (count int) {
	for _, values := range j.known {
		if slices.ContainsFunc(values, math.IsNaN) {
			count++
		}
	}
	return count
}
