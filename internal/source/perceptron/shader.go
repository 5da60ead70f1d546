package perceptron

import (
	"errorscape/internal/parallel"
	"errorscape/internal/source"
)

// Shader implements [source.Shadable].
func (s *Source) Shader(bufferSize int) (source.Shader, error) {
	return s.surface.Shader(bufferSize)
}

// SuitsShader implements [source.Shadable]. The vector kernel is quicker than a software driver.
func (s *Source) SuitsShader(points int, device source.Device) bool {
	return !s.surface.Float64 && device != source.Software && s.Cost()*float64(points) > source.CompileCost
}

// SlowToCompile implements [source.Shadable]. A window shows the sketch first, and so never waits for the shader.
func (s *Source) SlowToCompile() bool { return false }

// Recompute implements [source.Verifier].
func (s *Source) Recompute(job parallel.Job, points source.Points, heights []float64) {
	s.surface.RecomputeDoubtful(job, points.Pairs(), heights)
}

// Verify implements [source.Verifier]. It checks as many of the corners, the middle and four places between as
// float64 has time for.
func (s *Source) Verify(x, y, heights []float64) source.Verdict {
	places := [][2]float64{{1, 1}, {0.3, 0.2}, {0.5, 0.5}, {0, 0}, {0, 1}, {1, 0}, {0.8, 0.3}, {0.2, 0.7}, {0.7, 0.8}}
	for _, place := range places[:min(len(places), s.surface.AffordableChecks())] {
		column := int(place[0] * float64(len(x)-1))
		row := int(place[1] * float64(len(y)-1))
		if !s.surface.Confirms([2]float64{x[column], y[row]}, heights[row*len(x)+column]) {
			return source.Wrong
		}
	}
	return source.Right
}
