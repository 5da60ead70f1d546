package gpu

import (
	"time"

	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Imitate has a sampler take its driver for a graphics card's, with this limit, and time its draws by this clock.
func (s *Sampler) Imitate(maxBufferSize int, now func() time.Time) {
	s.driver.Software = false
	s.driver.MaxBufferSize = maxBufferSize
	s.now = now
}

// Shade returns the heights of the sampler's own back end, which no verdict has replaced.
func (s *Sampler) Shade(job parallel.Job, r source.Request) ([]float64, error) {
	return s.shade(job, s.backend, r)
}
