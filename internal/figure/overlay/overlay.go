// Package overlay draws what lies on a plot's surface: the paths with their balls and arrows, the scene's labels,
// the heights of a map's contours, and the marks of special places.
package overlay

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
	"errorscape/internal/draw"
	"errorscape/internal/draw/theme"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/pen"
	"errorscape/internal/figure/surface"
	"errorscape/internal/picture"
	"errorscape/internal/plot"
)

// Context is the plot of one frame, as the camera sees it.
type Context struct {
	Pen  pen.Pen
	Plot *content.Plot
	Mesh *surface.Mesh
	View camera.View
	// Placer has the room that is left for labels.
	Placer *pen.Placer
	Cache  *Cache

	// sight is made of the view when first needed.
	sight *plot.Sight
}

// Cache keeps from frame to frame what depends only on a plot's paths and its mesh. The zero value is empty.
type Cache struct {
	plot *content.Plot
	mesh *surface.Mesh
	// footprints has the shadows of the projected paths.
	footprints map[int]*picture.Lines
	// contourLabels is valid once contoursLabelled.
	contourLabels    []contourLabel
	contoursLabelled bool
	chosen           chosenPlaces
	drops            dropCache
	penalty          penaltyDashes
	// trails is those of the last view.
	trails trailCache
}

// cache empties the cache first if it is of other paths or another mesh.
func (c *Context) cache() *Cache {
	if c.Cache.plot != c.Plot || c.Cache.mesh != c.Mesh {
		*c.Cache = Cache{plot: c.Plot, mesh: c.Mesh, footprints: map[int]*picture.Lines{}}
	}
	return c.Cache
}

func (c *Context) style(path int) theme.Style { return c.Pen.PathStyle(c.Plot.Number(path)) }

func (c *Context) terrain() *plot.Terrain { return &c.Mesh.Terrain }

// onSurface returns the position in the box of the surface at x and y.
func (c *Context) onSurface(x, y float64) mgl32.Vec3 {
	return c.terrain().Foot(c.terrain().Place(plot.Point{X: x, Y: y}))
}

// spot is not shown behind the camera.
func (c *Context) spot(position mgl32.Vec3) pen.Spot {
	at, inFront := c.View.Project(position)
	return pen.Spot{At: at, Shown: inFront, Hidden: inFront && c.terrain().Hides(position, c.View)}
}

// inPicture reports whether a pixel is in the view, or within a margin of it.
func (c *Context) inPicture(pixel mgl32.Vec2, margin float32) bool {
	return draw.Rect{Max: c.View.Size}.Inset(-margin, -margin).Contains(pixel)
}

// overHole reports whether a path has no place at a position, since it takes its heights from a surface that has none.
func (c *Context) overHole(path int, position mgl32.Vec3) bool {
	return !c.Plot.Paths[path].OwnHeights && c.terrain().OverHole(position, c.Mesh.Drawn)
}

// scale returns the pixels that a unit of the box has at a position.
func (c *Context) scale(position mgl32.Vec3) float32 {
	if c.sight == nil {
		c.sight = plot.NewSight(c.View)
	}
	return c.sight.Scale(position, 0)
}

// hiddenAlong tells which parts of the way from one position to another the surface hides.
func (c *Context) hiddenAlong(from, to mgl32.Vec3) pen.Hidden {
	isMap := c.View.Parallel == 1 // on which no slope is in front of anything
	return func(share float32) bool {
		return !isMap && c.terrain().Hides(from.Add(to.Sub(from).Mul(share)), c.View)
	}
}
