// Package contourmap draws the mesh of a flat map as filled bands and lines, with no pixels and no OpenGL.
package contourmap

import (
	"errorscape/internal/draw"
	"errorscape/internal/picture"
)

// Mesh returns a surface's mesh with its colours, contours and stripes, in the picture's pixels. It lies over the
// walls, and may reach past the viewport. Mesh reports false unless the surface is a flat map.
func Mesh(s *picture.Surface) (list draw.List, isMap bool) { return nil, false }
