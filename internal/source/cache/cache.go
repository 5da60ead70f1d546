// Package cache keeps slow grids of heights on disk, so that a later run need not compute them again.
//
// A grid is found only by the same build of the program, on the same kind of processor and the same back end. Nothing
// that goes wrong with the folder is an error: the heights are then computed as if there were no cache.
package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"

	"github.com/adrg/xdg"
	"golang.org/x/sys/cpu"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

const (
	// usualLimit is the bytes that the user's cache may take.
	usualLimit = 256 << 20
	// leastCost is the nanoseconds of one core below which a grid is neither looked for nor kept.
	leastCost = 5e8
	// leastPointCost does the same for a large grid of quick heights, which would take about as long to write.
	leastPointCost = 1000
)

// Wrap returns a sampler that keeps another's slow grids in the user's cache folder.
func Wrap(sampler source.Sampler) source.Sampler {
	build, err := currentBuild()
	if err != nil {
		return sampler
	}
	folder := folder{path: filepath.Join(xdg.CacheHome, "errorscape", "samples"), limit: usualLimit}
	return &cachingSampler{Sampler: sampler, folder: folder, build: build}
}

// currentBuild identifies the running program. Its version alone would not, since that stays the same while the code
// is being changed.
func currentBuild() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	return fmt.Sprint(path, " ", info.Size(), " ", info.ModTime().UnixNano()), nil
}

// cachingSampler may be shared by goroutines if the sampler that it wraps may.
type cachingSampler struct {
	source.Sampler
	folder folder
	build  string
}

func (c *cachingSampler) Sample(job parallel.Job, r source.Request) (source.Result, error) {
	points := r.Points().Len()
	cost := r.Source.Cost()
	if cost < leastPointCost || cost*float64(points) < leastCost || job.Err() != nil {
		return c.Sampler.Sample(job, r)
	}
	plan := c.Plan(r)
	key := c.key(plan, r)
	if heights, found := c.folder.load(key, points); found {
		return source.Result{Heights: heights, Backend: plan.Backend}, nil
	}
	result, err := c.Sampler.Sample(job, r)
	// Heights from a fallback are not kept, so a later run finds the fault again and tells of it.
	if err == nil && job.Err() == nil && result.Backend == plan.Backend {
		c.folder.store(key, result.Heights)
	}
	return result, err
}

// key covers all that could change the last digit of a height.
func (c *cachingSampler) key(plan source.Plan, r source.Request) source.Fingerprint {
	h := source.NewHasher("grid")
	h.Text(c.build, runtime.GOARCH)
	if info, ok := debug.ReadBuildInfo(); ok {
		h.Text(info.String())
	}
	// The vector kernel rounds differently with each instruction set.
	h.Text(fmt.Sprint(cpu.X86, cpu.ARM64))
	h.Text(string(plan.Backend), plan.Driver)
	h.Fingerprint(r.Source.Fingerprint())
	h.Floats(r.X...)
	h.Floats(r.Y...)
	h.Bool(r.LogScale)
	return h.Sum()
}
