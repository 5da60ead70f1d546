package cache

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/adrg/xdg"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
	"errorscape/internal/source/sourcetest"
)

// slow is a source whose every grid is worth keeping.
func slow(level float64) *sourcetest.Minimal {
	return &sourcetest.Minimal{Level: level, PointCost: leastCost}
}

func requestOf(src source.Source) source.Request {
	return source.Request{Source: src, X: []float64{0, 1, 2}, Y: []float64{0, 3}}
}

func newSampler(t *testing.T) *cachingSampler {
	return &cachingSampler{
		Sampler: source.CPUSampler{},
		folder:  folder{path: filepath.Join(t.TempDir(), "samples"), limit: usualLimit},
		build:   "first",
	}
}

// computes samples a slow source, checks its heights, and reports whether they had to be computed.
func computes(t *testing.T, sampler source.Sampler, level float64) bool {
	t.Helper()
	src := slow(level)
	result, err := sampler.Sample(parallel.Now(), requestOf(src))
	want := []float64{level, level + 1, level + 4, level + 9, level + 10, level + 13}
	if err != nil || !slices.Equal(result.Heights, want) {
		t.Errorf("got %v and the error %v, want %v", result.Heights, err, want)
	}
	return src.Sampled() > 0
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pathOf(c *cachingSampler, level float64) string {
	r := requestOf(slow(level))
	return c.folder.pathOf(c.key(c.Plan(r), r))
}

func TestALaterRunFindsASlowGridInAPrivateFolder(t *testing.T) {
	t.Cleanup(xdg.Reload)
	home := t.TempDir()
	t.Setenv("XDG_CACHE_HOME", home)
	xdg.Reload()
	if !computes(t, Wrap(source.CPUSampler{}), 1) || computes(t, Wrap(source.CPUSampler{}), 1) {
		t.Error("it should be computed the first time only")
	}
	must(t, filepath.Walk(filepath.Join(home, "errorscape"), func(path string, info fs.FileInfo, err error) error {
		if err == nil && runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %v", path, info.Mode())
		}
		return err
	}))
}

func TestACheapGridNeverTouchesTheDisk(t *testing.T) {
	c := newSampler(t)
	cheap := &sourcetest.Minimal{Level: 1, PointCost: leastPointCost}
	_, err := c.Sample(parallel.Now(), requestOf(cheap))
	must(t, err)
	side := make([]float64, 720)
	quick := &sourcetest.Minimal{PointCost: leastPointCost - 1}
	_, err = c.Sample(parallel.Now(), source.Request{Source: quick, X: side, Y: side})
	must(t, err)
	if _, err := os.Stat(c.folder.path); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the folder is there: %v", err)
	}
	computes(t, c, 1)
	_, err = c.Sample(parallel.Now(), requestOf(cheap))
	if err != nil || cheap.Sampled() != 12 {
		t.Errorf("%d points were computed in two samples of 6; the error is %v", cheap.Sampled(), err)
	}
}

// imitation plans one back end, and claims that another computed the heights.
type imitation struct {
	source.CPUSampler
	plan source.Plan
	used source.Backend
}

func (i imitation) Plan(source.Request) source.Plan { return i.plan }

func (i imitation) Sample(job parallel.Job, r source.Request) (source.Result, error) {
	result, err := i.CPUSampler.Sample(job, r)
	result.Backend = i.used
	return result, err
}

func TestNoGridServesWhereItsNumbersCouldDiffer(t *testing.T) {
	c := newSampler(t)
	computes(t, c, 1)
	if !computes(t, c, 2) {
		t.Error("another source is served")
	}
	for name, change := range map[string]func(*source.Request){
		"x":     func(r *source.Request) { r.X = []float64{0, 1, 2.5} },
		"y":     func(r *source.Request) { r.Y = []float64{0, 4} },
		"shape": func(r *source.Request) { r.X, r.Y = []float64{0, 1}, []float64{2, 0, 3} },
		"scale": func(r *source.Request) { r.LogScale = true },
	} {
		src := slow(1)
		r := requestOf(src)
		change(&r)
		if _, err := c.Sample(parallel.Now(), r); err != nil || src.Sampled() == 0 {
			t.Errorf("another %s is served; the error is %v", name, err)
		}
	}
	for _, plan := range []source.Plan{
		{Backend: source.Compute, Driver: "one"},
		{Backend: source.Fragment, Driver: "one"},
		{Backend: source.Compute, Driver: "another"},
	} {
		shading := *c
		shading.Sampler = imitation{plan: plan, used: plan.Backend}
		if !computes(t, &shading, 1) || computes(t, &shading, 1) {
			t.Errorf("under %+v it should be computed the first time only", plan)
		}
	}
	c.build = "second"
	if !computes(t, c, 1) {
		t.Error("another build is served")
	}
}

func TestOnlyWhatWentToPlanIsKept(t *testing.T) {
	c := newSampler(t)
	ctx, cancel := context.WithCancel(t.Context())
	job := parallel.Watched(func(float64) { cancel() })
	job.Context = ctx
	if _, err := c.Sample(job, requestOf(slow(1))); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled job gives the error %v", err)
	}
	failing := slow(1)
	failing.Err = errors.New("the model has gone")
	if _, err := c.Sample(parallel.Now(), requestOf(failing)); !errors.Is(err, failing.Err) {
		t.Errorf("a failing source gives the error %v", err)
	}
	fallback := *c
	fallback.Sampler = imitation{plan: source.Plan{Backend: source.Compute}, used: source.CPU}
	computes(t, &fallback, 1)
	if files := c.folder.files(); len(files) > 0 {
		t.Errorf("%d files are kept", len(files))
	}

	computes(t, c, 1)
	if _, err := c.Sample(job, requestOf(slow(1))); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled job for a kept grid gives the error %v", err)
	}
}

func TestADamagedFileIsAMissAndIsReplaced(t *testing.T) {
	c := newSampler(t)
	computes(t, c, 1)
	computes(t, c, 2)
	sound, err := os.ReadFile(pathOf(c, 1))
	must(t, err)
	other, err := os.ReadFile(pathOf(c, 2))
	must(t, err)
	damaged := [][]byte{nil, sound[:len(sound)-1], append(slices.Clone(sound), 0), make([]byte, len(sound)), other}
	for i := range sound {
		flipped := slices.Clone(sound)
		flipped[i] ^= 1
		damaged = append(damaged, flipped)
	}
	for _, content := range damaged {
		must(t, os.WriteFile(pathOf(c, 1), content, 0o600))
		if !computes(t, c, 1) || computes(t, c, 1) {
			t.Fatalf("after %x it should be computed the first time only", content)
		}
	}
}

func TestAnUnusableFolderIsOnlyAMiss(t *testing.T) {
	blocked := newSampler(t)
	must(t, os.WriteFile(blocked.folder.path, nil, 0o600))
	taken := newSampler(t)
	must(t, os.MkdirAll(filepath.Join(pathOf(taken, 1), "inside"), 0o700))
	full := newSampler(t)
	full.folder.limit = fileSize(6)
	for _, c := range []*cachingSampler{blocked, taken, full} {
		computes(t, c, 1)
		if !computes(t, c, 1) || len(c.folder.files()) > 0 {
			t.Errorf("%+v has kept a file", c.folder)
		}
	}
}

func TestTheLeastRecentlyUsedGridGoesFirst(t *testing.T) {
	c := newSampler(t)
	c.folder.limit = 4 * leastCharge
	age := func(path string, hours int) {
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Duration(hours)*time.Hour)))
	}
	for level := range 3 {
		computes(t, c, float64(level))
		age(pathOf(c, float64(level)), 10-level)
	}
	abandoned := filepath.Join(c.folder.path, "partial-1"+extension)
	foreign := filepath.Join(c.folder.path, "notes.txt")
	for _, path := range []string{abandoned, foreign} {
		must(t, os.WriteFile(path, nil, 0o600))
		age(path, 20)
	}
	computes(t, c, 0)
	computes(t, c, 3)
	computes(t, c, 4)
	for path, want := range map[string]bool{
		pathOf(c, 0): true, pathOf(c, 1): false, pathOf(c, 2): true, pathOf(c, 3): true, pathOf(c, 4): true,
		abandoned: false, foreign: true,
	} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s should be kept: %v", filepath.Base(path), want)
		}
	}
}

// The samplers share nothing but the folder, as processes would.
func TestSamplersThatShareAFolderNeverGetWrongHeights(t *testing.T) {
	first := newSampler(t)
	first.folder.limit = 3 * leastCharge
	var group sync.WaitGroup
	for worker := range 6 {
		own := *first
		group.Go(func() {
			for round := range 60 {
				computes(t, &own, float64((worker+round)%5))
			}
		})
	}
	group.Wait()
	computes(t, first, 9)
	if files := first.folder.files(); len(files) > 3 {
		t.Errorf("%d files are kept", len(files))
	}
}
