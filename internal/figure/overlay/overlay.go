// Package overlay draws what lies on a plot's surface: the paths with their balls and arrows, the scene's labels,
// the heights of a map's contours, and the marks of special places.
package overlay

import (
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/camera"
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
}

// cache empties the cache first if it is of other paths or another mesh.
func (c *Context) cache() *Cache {
	if c.Cache.plot != c.Plot || c.Cache.mesh != c.Mesh {
		*c.Cache = Cache{plot: c.Plot, mesh: c.Mesh, footprints: map[int]*picture.Lines{}}
	}
	return c.Cache
}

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

// pathSpot is not shown over a hole either, unless the path has heights of its own.
func (c *Context) pathSpot(path int, position mgl32.Vec3) pen.Spot {
	if !c.Plot.Paths[path].OwnHeights && c.terrain().OverHole(position, c.Mesh.Drawn) {
		return pen.Spot{}
	}
	return c.spot(position)
}

// stepSpot is the spot of a path at a step, which is not shown outside the plot.
func (c *Context) stepSpot(path int, step float64) pen.Spot {
	position, inside := c.terrain().Position(c.Plot.Paths[path], step)
	if !inside {
		return pen.Spot{}
	}
	return c.pathSpot(path, position)
}

// hiddenAlong tells which parts of the way from one position to another the surface hides.
func (c *Context) hiddenAlong(from, to mgl32.Vec3) pen.Hidden {
	isMap := c.View.Parallel == 1 // on which no slope is in front of anything
	return func(share float32) bool {
		return !isMap && c.terrain().Hides(from.Add(to.Sub(from).Mul(share)), c.View)
	}
}
