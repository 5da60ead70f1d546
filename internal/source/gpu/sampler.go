// Package gpu computes grids of heights in OpenGL shaders, and checks them against float64.
// It is the only package of sources that knows GL.
package gpu

import (
	"fmt"
	"slices"
	"time"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
	"errorscape/render"
)

// Backends lists the back ends that a driver offers, best first.
func Backends(driver render.Driver) []source.Backend {
	if driver.Compute {
		return []source.Backend{source.Compute, source.Fragment, source.CPU}
	}
	return []source.Backend{source.Fragment, source.CPU}
}

// Sampler is a [source.Sampler] for the thread on which its GL context is current. It keeps the shaders that it has
// compiled, which serve again for any numbers in a network or a formula of the same shape.
type Sampler struct {
	backend source.Backend
	driver  render.Driver
	shaders map[shaderKey]*pacedShader
	// now is the clock by which draws are timed.
	now  func() time.Time
	used source.Backend
	// mismatch is what to say of the first shader that was wrong, and told says that it has been said.
	mismatch string
	told     bool
}

// NewSampler needs a current GL context.
func NewSampler(backend source.Backend) *Sampler {
	return &Sampler{
		backend: backend,
		driver:  render.CurrentDriver(),
		shaders: map[shaderKey]*pacedShader{},
		now:     time.Now,
	}
}

// Release frees the sampler's shaders.
func (s *Sampler) Release() {
	for _, shader := range s.shaders {
		shader.Release()
	}
	clear(s.shaders)
}

// Used returns the back end that computed the last grid. It is empty before the first.
func (s *Sampler) Used() source.Backend { return s.used }

// candidates lists the back ends to try for a request, in order. The last is the CPU.
func (s *Sampler) candidates(r source.Request) []source.Backend {
	device := source.Hardware
	if s.driver.Software {
		device = source.Software
	}
	switch {
	case !s.backend.Shades(r.Source, r.Points().Len(), device):
		return []source.Backend{source.CPU}
	case s.backend == source.Auto:
		return Backends(s.driver)
	}
	return []source.Backend{s.backend, source.CPU}
}

// Plan implements [source.Sampler].
func (s *Sampler) Plan(r source.Request) source.Plan {
	first := s.candidates(r)[0]
	if first == source.CPU {
		return source.Plan{Backend: source.CPU}
	}
	if _, err := s.spell(first, r.Source.(source.Shadable)); err != nil && s.backend == source.Auto {
		return source.Plan{Backend: source.CPU}
	}
	// The size of a buffer decides the chunks in which a height is added up, and so its rounding.
	driver := fmt.Sprintf("%s, %s, %d", s.driver.Renderer, s.driver.Version, s.driver.MaxBufferSize)
	return source.Plan{Backend: first, Driver: driver}
}

// Sample implements [source.Sampler]. It is an error if a back end that was chosen by name cannot run the shader.
func (s *Sampler) Sample(job parallel.Job, r source.Request) (source.Result, error) {
	candidates := s.candidates(r)
	for _, backend := range candidates[:slices.Index(candidates, source.CPU)] {
		heights, err := s.shade(job, backend, r)
		switch {
		case job.Err() != nil:
			return source.Result{}, job.Err()
		case err != nil && s.backend != source.Auto:
			return source.Result{}, err
		case err == nil && s.accepts(backend, source.Verify(r, heights)):
			s.used = backend
			return source.Result{Heights: heights, Backend: backend}, nil
		}
	}
	s.used = source.CPU
	return source.CPUSampler{}.Sample(job, r)
}

// accepts reports whether a shader's heights can be used. If not, it notes that, unless nobody would be surprised.
func (s *Sampler) accepts(backend source.Backend, verdict source.Verdict) bool {
	if verdict == source.Right {
		return true
	}
	if s.mismatch == "" && (verdict == source.Wrong || s.backend != source.Auto) {
		s.mismatch = fmt.Sprintf(
			"The %s shader's heights did not match those in float64, so they were computed another way.", backend)
	}
	return false
}

// Mismatch implements [source.Sampler].
func (s *Sampler) Mismatch() (note string, found bool) {
	if s.mismatch == "" || s.told {
		return "", false
	}
	s.told = true
	return s.mismatch, true
}

// Check implements [source.Sampler].
func (s *Sampler) Check(src source.Source) error {
	shadable, ok := src.(source.Shadable)
	if !ok || s.backend == source.Auto || s.backend == source.CPU {
		return nil
	}
	_, err := s.spell(s.backend, shadable)
	return err
}
