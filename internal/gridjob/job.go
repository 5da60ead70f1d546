// Package gridjob computes the landscape of a model in another process, as a stored grid.
//
// The grid's file is written again and again as the samples come. So that one file is what a live window shows, what a
// killed job resumes from, and the result.
package gridjob

import (
	"cmp"
	"io"
	"runtime/debug"
	"slices"
	"time"

	"errorscape/internal/files/gridfile"
	"errorscape/internal/parallel"
	"errorscape/internal/scene"
	"errorscape/internal/source"
	"errorscape/internal/source/adaptive"
	"errorscape/internal/source/remote"
)

// job is one landscape, from its options to its file.
type job struct {
	*Options
	console *console
	source  *remote.Source
	// score says how well the weights at the centre do.
	score string
	marks []gridfile.Mark
	runs  []run
	// paths has a list for each metric, once the runs are measured.
	paths [][]gridfile.Path
	grid  *adaptive.Grid
	// known has every sample that has been computed, by this job or an earlier one. The grid is told of each only when
	// it asks, so that a job that resumes takes the same samples as one that does not.
	known map[int][]float64
	// perSample is how long the last ones took.
	perSample time.Duration
	nextSave  time.Time
	// shown says that the other process has been told of a first surface.
	shown bool
}

// Run reads a job's options from the process that started this one, and does the job with its help.
func Run(in io.Reader, out io.Writer) error {
	// The heap is a few large vectors, which cost little to collect and much to keep.
	defer debug.SetGCPercent(debug.SetGCPercent(10))
	conn, opening, err := remote.NewConn(in, out)
	if err != nil {
		return err
	}
	options, err := parseOptions(opening)
	if err != nil {
		return scene.Invalid(err)
	}
	options.Model.Conn = conn
	j := &job{Options: options, console: &console{out: conn, terminal: options.Terminal}, known: map[int][]float64{}}
	release, err := occupy(j.File)
	if err != nil {
		return scene.Invalid(err)
	}
	defer release()
	earlier, err := readCache(j.File)
	if err != nil {
		return scene.Invalid(err)
	}
	if err := j.layOut(); err != nil {
		return err
	}
	debug.FreeOSMemory() // the directions are now the other process's alone
	if err := j.resume(earlier); err != nil {
		return err
	}
	err = j.sampleAll()
	j.console.endProgress()
	if err := cmp.Or(j.save(err == nil), err); err != nil {
		return err
	}
	j.console.note(j.caveats(true)...)
	isBuffer := func(t remote.Tensor) bool { return !t.Trainable }
	if j.Directions == line && j.holes() > 0 && !j.Refreshes && slices.ContainsFunc(j.Model.Tensors, isBuffer) {
		j.console.note(`Beyond the two models a batch-norm variance may be negative; batch_norm="refresh" has none.`)
	}
	if err := conn.Send(remote.Request{Call: remote.Finish, Vectors: j.source.Directions}); err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, in) // so that the file stays this job's until the other process has read it
	return err
}

// sampleAll shows the coarsest surface before it turns to the runs.
func (j *job) sampleAll() error {
	if err := j.samplePass(j.grid.Next(j.Tolerance)); err != nil {
		return err
	}
	if err := j.save(false); err != nil {
		return err
	}
	if err := j.measureRuns(); err != nil {
		return err
	}
	for pass := j.grid.Next(j.Tolerance); len(pass.Samples) > 0; pass = j.grid.Next(j.Tolerance) {
		if err := j.samplePass(pass); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) samplePass(pass adaptive.Pass) error {
	wanted := slices.DeleteFunc(slices.Clone(pass.Samples), func(sample int) bool { return j.known[sample] != nil })
	left := min(pass.Left-len(pass.Samples)+len(wanted), len(j.grid.Computed)-len(j.known))
	for len(wanted) > 0 {
		j.console.progress(len(j.known), left, j.perSample)
		some := wanted[:min(j.atOnce(), len(wanted))]
		rows, err := j.sample(some)
		if err != nil {
			return err
		}
		for i, sample := range some {
			j.known[sample] = rows[i]
		}
		wanted, left = wanted[len(some):], left-len(some)
		j.saveIfDue()
	}
	for _, sample := range pass.Samples {
		j.grid.Set(sample, j.known[sample])
	}
	return nil
}

// atOnce is as many samples as take a moment, and keep every process busy.
func (j *job) atOnce() int {
	const moment = 250 * time.Millisecond
	if j.perSample == 0 {
		return j.Processes
	}
	return j.Processes * max(int(moment/j.perSample)/j.Processes, 1)
}

// sample returns every metric at each of some samples. One that a grid's file could not hold is a hole.
func (j *job) sample(samples []int) ([][]float64, error) {
	var points [][2]float64
	for _, sample := range samples {
		points = append(points, j.grid.Point(sample))
	}
	start := time.Now()
	metrics, err := j.source.Sample(parallel.Now(), source.List(points...))
	if err != nil {
		return nil, err
	}
	// A smoothed time keeps the time left from jumping about.
	latest := time.Since(start) / time.Duration(len(samples))
	j.perSample = max((3*cmp.Or(j.perSample, latest)+latest)/4, time.Microsecond)
	rows := make([][]float64, len(samples))
	for _, metric := range metrics {
		for i, value := range metric.Values {
			rows[i] = append(rows[i], source.OrHole(value))
		}
	}
	return rows, nil
}
