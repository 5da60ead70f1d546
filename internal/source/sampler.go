package source

import "errorscape/internal/parallel"

// Backend is what computes a grid's heights.
type Backend string

// The back ends. Auto stands for the first of the others that suits the source and gets its heights right.
const (
	Auto     Backend = "auto"
	Compute  Backend = "compute"
	Fragment Backend = "fragment"
	CPU      Backend = "cpu"
)

// Shades reports whether the back end would try a shader for so many points of a source.
func (b Backend) Shades(src Source, points int, device Device) bool {
	shadable, ok := src.(Shadable)
	return ok && b != CPU && (b != Auto || shadable.SuitsShader(points, device))
}

// Request asks for a source's heights at every pair of an X and a Y, with x varying fastest.
type Request struct {
	Source Source
	X, Y   []float64
	// LogScale says that small heights must be as accurate, for their size, as large ones.
	LogScale bool
}

// Points returns the places that are asked for.
func (r Request) Points() Points { return Grid(r.X, r.Y) }

// Result is the answer to a [Request].
type Result struct {
	Heights []float64
	// Backend is the one that computed them, and is never Auto.
	Backend Backend
}

// Plan is how a sampler will try to answer a request. Under one plan, a request always has the same answer.
type Plan struct {
	// Backend is never Auto.
	Backend Backend
	// Driver identifies the driver that runs the shader. It is empty for the CPU.
	Driver string
}

// Sampler computes grids of heights on a choice of back end. Unless it says otherwise, it is for one goroutine.
type Sampler interface {
	// Sample computes the heights. If a shader gets them wrong, it falls back on another back end.
	Sample(job parallel.Job, r Request) (Result, error)
	// Plan returns the back end that Sample would try first.
	Plan(r Request) Plan
	// Check returns the error that Sample would, if a back end was chosen by name and cannot compute a source.
	Check(src Source) error
	// Mismatch returns, only once, what to tell the user of a shader whose heights were wrong.
	Mismatch() (note string, found bool)
}

// CPUSampler asks the source itself. It needs no GL, and goroutines may share it.
type CPUSampler struct{}

// Sample implements [Sampler].
func (CPUSampler) Sample(job parallel.Job, r Request) (Result, error) {
	heights, err := Heights(job, r.Source, r.Points())
	return Result{Heights: heights, Backend: CPU}, err
}

// Plan implements [Sampler].
func (CPUSampler) Plan(Request) Plan { return Plan{Backend: CPU} }

// Check implements [Sampler].
func (CPUSampler) Check(Source) error { return nil }

// Mismatch implements [Sampler].
func (CPUSampler) Mismatch() (note string, found bool) { return "", false }
