package source

import (
	"iter"
	"math"

	"errorscape/internal/parallel"
)

// Shadable is the ability to compute heights in a shader. It needs no GL itself: package gpu runs what it spells.
type Shadable interface {
	// Shader spells the surface as GLSL that reads at most bufferSize numbers at a time, or says why it cannot.
	Shader(bufferSize int) (Shader, error)
	// SuitsShader reports whether a shader on a device is likely to finish so many points before the CPU would.
	SuitsShader(points int, device Device) bool
	// SlowToCompile reports whether compiling the shader would hold a window up.
	SlowToCompile() bool
}

// Shader is a surface as a GLSL function float height(vec2), which adds up one chunk of its terms. A height is Scale
// times the sum over all chunks. The source holds nothing that a user typed, and no number: those come in batches.
type Shader struct {
	Source string
	// Effort is the multiplications of one chunk at one point.
	Effort, Scale float64
	// Chunks is how many there are in all.
	Chunks int
	// Batches yields the numbers of some chunks at a time, and how many chunks those are. The numbers are valid until
	// the next batch.
	Batches iter.Seq2[[]float32, int]
	// Penalty, unless it is nil, is added to each height afterwards, in float64.
	Penalty HeightFunc
}

// Device is what would run a shader.
type Device int

const (
	// Hardware is a graphics card.
	Hardware Device = iota
	// Software is a driver that runs shaders on the CPU.
	Software
	// NotStarted is a driver that would have to be started first, and may turn out to be either.
	NotStarted
)

// CompileCost is about how many nanoseconds it takes to compile a large shader.
const CompileCost = 5e8

// Verdict is how a shader's float32 heights compare with those in float64.
type Verdict int

const (
	// Right heights can be used.
	Right Verdict = iota
	// Coarse heights are as good as float32 allows, but the surface is so flat that their rounding would show.
	Coarse
	// Wrong heights come from a faulty driver, or from a computation that float32 cannot do.
	Wrong
)

// Verifier is the ability of a [Shadable] source to check a shader's heights in its own way. It takes the place of
// [RecomputeNonFinite] and [Verify], whose single heights may cost such a source too much.
type Verifier interface {
	// Recompute replaces the heights that float32 was not enough for.
	Recompute(job parallel.Job, points Points, heights []float64)
	// Verify checks some of the heights over a grid.
	Verify(x, y, heights []float64) Verdict
}

// RecomputeNonFinite replaces the heights that a shader left out, since they may only have overflowed float32.
func RecomputeNonFinite(job parallel.Job, r Request, heights []float64) {
	points := r.Points()
	if verifier, ok := r.Source.(Verifier); ok {
		verifier.Recompute(job, points, heights)
		return
	}
	var missing []int
	for i, height := range heights {
		if math.IsNaN(height) || math.IsInf(height, 0) {
			missing = append(missing, i)
		}
	}
	eachChunk(job, len(missing), func() func(first, end int) {
		height := HeightFuncOf(r.Source)
		return func(first, end int) {
			for _, i := range missing[first:end] {
				heights[i] = height(points.At(i))
			}
		}
	})
}

// Verify checks a spread of a shader's heights against float64.
func Verify(r Request, heights []float64) Verdict {
	if verifier, ok := r.Source.(Verifier); ok {
		return verifier.Verify(r.X, r.Y, heights)
	}
	const side = 8
	height := HeightFuncOf(r.Source)
	lo, hi := math.Inf(1), math.Inf(-1)
	worst := 0.0
	relativelyClose := true
	for i := range side * side {
		column := i % side * (len(r.X) - 1) / (side - 1)
		row := i / side * (len(r.Y) - 1) / (side - 1)
		got, want := heights[row*len(r.X)+column], height(r.X[column], r.Y[row])
		if math.IsNaN(got) && math.IsNaN(want) {
			continue
		}
		relativelyClose = relativelyClose && math.Abs(got-want) <= 1e-3*math.Abs(want)
		lo, hi = min(lo, want), max(hi, want)
		worst = max(worst, math.Abs(got-want))
	}
	switch {
	case worst == 0 || worst <= 1e-4*(hi-lo) && (relativelyClose || !r.LogScale):
		return Right
	case worst <= 1e-4*max(hi, -lo) || worst < 1e-30:
		return Coarse
	}
	return Wrong
}
