package locator

import (
	"image"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw/polyline"
	"errorscape/internal/figure/content"
)

// Cache keeps from frame to frame what the small map shows whatever the view. The zero value is empty.
type Cache struct {
	relief relief
	pixels *image.RGBA
	// routes has those of each of plot's paths.
	plot   *content.Plot
	routes [][]route
}

func (c *Cache) pixelsOf(r relief) *image.RGBA {
	if c.relief != r {
		c.relief = r
		c.pixels = r.paint()
	}
	return c.pixels
}

func (c *Cache) routesOf(p *content.Plot, path int) []route {
	if c.plot != p {
		c.plot = p
		c.routes = make([][]route, len(p.Trails))
		for i, trail := range p.Trails {
			c.routes[i] = simplified(joined(trail.Coarse), mostPoints/len(p.Trails))
		}
	}
	return c.routes[path]
}

// route is an unbroken part of a trail, from above. Each point has its x and y in the box, and then its step.
type route []mgl32.Vec3

// mostPoints is shared among the routes of all paths, since each point costs a software renderer many triangles.
const mostPoints = 1500

func joined(segments [][2]mgl32.Vec4) (routes []route) {
	flat := func(end mgl32.Vec4) mgl32.Vec3 { return mgl32.Vec3{end[0], end[1], end[3]} }
	for i, segment := range segments {
		if i == 0 || segment[0].Vec2() != segments[i-1][1].Vec2() {
			routes = append(routes, route{flat(segment[0])})
		}
		last := &routes[len(routes)-1]
		*last = append(*last, flat(segment[1]))
	}
	return routes
}

// simplified keeps routes within a third of a small map's pixel, or more roughly until about so many points are left.
func simplified(routes []route, most int) []route {
	for tolerance := float32(0.005); tolerance < 4; tolerance *= 2 {
		points := 0
		for i, r := range routes {
			routes[i] = r.within(tolerance)
			points += len(routes[i])
		}
		if points <= most {
			return routes
		}
	}
	return routes[:min(len(routes), max(most/2, 1))]
}

func (r route) within(tolerance float32) (kept route) {
	place := func(point int) mgl32.Vec3 { return r[point].Vec2().Vec3(0) }
	deviation := func(first, point, last int) float32 {
		distance, _ := polyline.FromChord(place(first), place(point), place(last))
		return distance / tolerance
	}
	polyline.Simplify(len(r), deviation, func(point int) { kept = append(kept, r[point]) })
	return kept
}

// until returns the places that have been reached at a step, and whether the ball is still on its way to the next.
func (r route) until(step float32) (places []mgl32.Vec2, unfinished bool) {
	reached := sort.Search(len(r), func(point int) bool { return r[point][2] > step })
	for _, point := range r[:reached] {
		places = append(places, point.Vec2())
	}
	return places, reached > 0 && reached < len(r)
}
