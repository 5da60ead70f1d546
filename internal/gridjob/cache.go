package gridjob

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/datafile"
	"errorscape/internal/files/gridfile"
	"errorscape/internal/files/tensors"
)

// cache is the samples that an earlier job has left in its file.
type cache struct {
	fingerprint string
	samples     []cachedSample
}

type cachedSample struct {
	x, y   float64
	values []float64
}

// occupy keeps other jobs from a file until release is called, or this process ends.
func occupy(path string) (release func(), _ error) {
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	file, err := os.OpenFile(name, os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return nil, atomicfile.CannotWrite(path, err)
	}
	_ = file.Close() // nothing was written
	lock := flock.New(name)
	// With an error, the file system has no locks.
	if locked, err := lock.TryLock(); !locked && err == nil {
		return nil, fmt.Errorf("cache: another job is writing %s; give each its own", datafile.Shown(path))
	}
	return func() {
		_ = lock.Close()
		_ = os.Remove(name) // a lock that stays behind is taken again
	}, nil
}

// readCache returns nil if there is no file yet. It refuses one that no job wrote.
func readCache(path string) (*cache, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return nil, nil
	}
	held, err := datafile.ReadArrays(path)
	if c, sound := cacheIn(held.Arrays); err == nil && sound {
		return c, nil
	}
	return nil, fmt.Errorf("cache: %s is not a whole cache of errorscape's, and would be lost; "+
		"delete it, or give another name", datafile.Shown(path))
}

func cacheIn(arrays map[string]tensors.Tensor) (_ *cache, sound bool) {
	numbers := func(key string) []float64 {
		if !arrays[key].IsNumeric() {
			return nil
		}
		values, _ := arrays[key].Values() // an error leaves too few
		return values
	}
	x, y, computed := numbers("x"), numbers("y"), numbers(computedKey)
	if y == nil {
		y = []float64{0}
	}
	if !arrays[fingerprintKey].IsText() || len(computed) != len(x)*len(y) {
		return nil, false
	}
	var metrics [][]float64
	for index := range len(arrays) {
		key, _ := gridfile.MetricKeys(index)
		if values := numbers(key); len(values) == len(computed) {
			metrics = append(metrics, values)
		}
	}
	texts, err := arrays[fingerprintKey].Strings()
	c := &cache{fingerprint: strings.Join(texts, "")}
	for i, flag := range computed {
		if flag == 0 {
			continue
		}
		sample := cachedSample{x: x[i%len(x)], y: y[i/len(x)]}
		for _, values := range metrics {
			sample.values = append(sample.values, values[i])
		}
		c.samples = append(c.samples, sample)
	}
	return c, err == nil
}

// resume takes over the samples of a cache, which may be nil, if it is of this landscape. A file that has any others
// is moved aside, since they may have taken hours.
func (j *job) resume(c *cache) error {
	if c == nil {
		return nil
	}
	reason := "is of other weights, data or directions"
	if c.fingerprint == j.source.Fingerprint().String() {
		j.known = j.onGrid(c.samples)
		agrees, err := j.spotCheck()
		if err != nil {
			return err
		}
		reason = "has samples that are not on this grid"
		if !agrees {
			reason = "does not agree with this model and its loss"
			clear(j.known)
		}
	}
	if len(j.known) < len(c.samples) {
		aside := strings.TrimSuffix(j.File, filepath.Ext(j.File)) + ".old.npz"
		aside, err := atomicfile.Claim(aside, func(path string) error { return moveToNew(j.File, path) })
		if err != nil {
			return err
		}
		const form = "%s %s, so it is kept as %s."
		j.console.note(fmt.Sprintf(form, datafile.Shown(j.File), reason, datafile.Shown(aside)))
	}
	if len(j.known) > 0 {
		j.console.note(fmt.Sprintf("%d of %d samples are from the cache.", len(j.known), len(j.grid.Computed)))
	}
	return nil
}

func moveToNew(from, to string) error {
	if _, err := os.Lstat(to); err == nil {
		return fs.ErrExist
	}
	return os.Rename(from, to)
}

// onGrid returns the values of those samples that are also the grid's, by their indices.
func (j *job) onGrid(samples []cachedSample) map[int][]float64 {
	indexOn := func(axis []float64, value float64) (int, bool) {
		rounding := 1e-12 * (axis[len(axis)-1] - axis[0])
		index, _ := slices.BinarySearch(axis, value-rounding)
		return index, index < len(axis) && axis[index] <= value+rounding
	}
	known := map[int][]float64{}
	for _, sample := range samples {
		column, hasX := indexOn(j.grid.X, sample.x)
		row, hasY := indexOn(j.grid.Y, sample.y)
		if hasX && hasY && len(sample.values) == len(j.Model.Metrics) {
			known[row*len(j.grid.X)+column] = sample.values
		}
	}
	return known
}

// spotCheck computes a few known samples again, since no fingerprint covers the code of the model and of its loss.
func (j *job) spotCheck() (agrees bool, _ error) {
	samples := slices.DeleteFunc(slices.Sorted(maps.Keys(j.known)), func(sample int) bool {
		return math.IsNaN(j.known[sample][0])
	})
	if len(samples) == 0 {
		return len(j.known) == 0, nil
	}
	samples = slices.Compact([]int{samples[0], samples[len(samples)/2], samples[len(samples)*5/6]})
	rows, err := j.sample(samples)
	for i, row := range rows {
		for metric, now := range row {
			then := j.known[samples[i]][metric]
			allowed := 1e-4 * math.Abs(then)
			if j.Model.Metrics[metric].Rate { // in which rounding may turn a whole example
				allowed = 0.005
			}
			if math.Abs(now-then) > allowed || math.IsNaN(now) != math.IsNaN(then) {
				return false, nil
			}
		}
	}
	return true, err
}
