package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/picture"
)

// quality is what a picture is being drawn for.
type quality struct {
	draft, inMotion bool
	// saved reports that the picture goes to a file, where time matters less than in a window.
	saved bool
	// resolutionSteps is how far a [dynamicResolution] has gone.
	resolutionSteps int
}

// detail is how closely a mesh that is fitted to a view follows its surface. The zero value asks for the finest mesh,
// multisampled. Colour, light and contours are worked out for each pixel, so detail shows only in the silhouette.
type detail struct {
	// pixels is how far the mesh may be out on screen.
	pixels float32
	// cells is a power of two. Unless the surface has holes, its mesh has no more cells a side, however rough it is.
	cells int
	// reduced draws about reducedPixels, and stretches them over the view. Each of resolutionSteps draws fewer.
	reduced         bool
	resolutionSteps int
}

// detail gives a graphics card the finest mesh. A software renderer takes several times as long over that, so it gets
// it only where no mesh can be fitted, and for holes in a saved picture, whose slivers smoothing does less well.
func (q quality) detail(driver Driver, m *picture.Mesh) detail {
	field := m.Field
	switch {
	case !driver.Software, q.saved && field.HasHoles():
		return detail{}
	case q.draft && m.Close != nil: // whose surface fills the picture, so that its pixels are most of the time
		return detail{pixels: 0.7, cells: 64, reduced: true, resolutionSteps: q.resolutionSteps}
	case q.draft:
		return detail{pixels: 0.7, cells: 64}
	case m.Close == nil && (!hasLattice(field) || needsFineMesh(field)):
		return detail{}
	case q.inMotion:
		return detail{pixels: 1, cells: finestCells}
	}
	return detail{pixels: 0.18, cells: finestCells}
}

// reducedPixels is as many as two cores shade in well under a frame.
const reducedPixels = 720 * 405

// scale returns the share of a view's width and height that is drawn.
func (d detail) scale(size mgl32.Vec2) float32 {
	const least, worthStretching = 0.5, 0.85
	scale := max(math.Sqrt(reducedPixels/float64(size[0]*size[1])), least)
	scale *= math.Pow(resolutionStep, float64(d.resolutionSteps))
	if !d.reduced || scale > worthStretching {
		return 1
	}
	return float32(scale)
}
