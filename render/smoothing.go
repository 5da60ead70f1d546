package render

import "errorscape/shaders"

// silhouette is the edges of a mesh that was drawn with one sample for each pixel.
type silhouette struct {
	// ends has x, y, depth and a spare number for each end of each edge.
	ends  texelArray
	edges int
}

func newSilhouette(ends []float32) *silhouette {
	return &silhouette{ends: newTexelArray(ends), edges: len(ends) / 8}
}

// release accepts nil.
func (s *silhouette) release() {
	if s != nil {
		s.ends.release()
	}
}

// smooth paints over the steps of a silhouette, in a bound area that holds a copy of the target it was drawn into.
// Each pixel that an edge crosses takes as much of its neighbour's colour as lies beyond the edge.
// The scale is that at which the target was drawn. This is finer than multisampling, and far quicker on a CPU.
func (r *Renderer) smooth(s *silhouette, drawn *Target, scale float32) error {
	p, err := ready(&r.programs.edge, shaders.Edge)
	if err != nil {
		return err
	}
	p.use()
	p.setVec2("viewport", vec2(drawn.size))
	p.setFloat("scale", scale)
	p.setTexture("ends", 0, uint32(s.ends))
	p.setTexture("colours", 1, drawn.colour)
	p.setTexture("depths", 2, drawn.depth)
	r.quads.draw(s.edges)
	return nil
}
