package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/figure/chase"
	"errorscape/internal/figure/content"
	"errorscape/internal/figure/surface"
	"errorscape/internal/plot"
)

// A plan asks for about planSide² heights, and may spend planBudget on them; see [plot.Surface.Affordable].
const (
	planSide   = 200
	planBudget = 3e7
)

// rideGrounds gives the surface along a path. It does not use the plot's mesh, which differs from one renderer
// and one frame to another.
type rideGrounds struct {
	content  *content.Plot
	timeline plot.Timeline
	path     int
	// costly reports that the plan cannot afford the true heights at each of its moments.
	costly bool

	// ground is that of the moment that was last asked for.
	moment surface.Moment
	ground chase.Ground
}

func newRideGrounds(c *content.Plot, timeline plot.Timeline, path int) *rideGrounds {
	heights := planSide * planSide
	if c.Land.Moving { // whose moments are reached by training again, which costs a few heights for each step
		heights += 4 * c.Paths[path].Steps()
	}
	side := c.Land.Surface(0, 0).Affordable(planBudget)
	return &rideGrounds{content: c, timeline: timeline, path: path, costly: side*side < heights}
}

// at returns the ground at a fraction of the timeline. A costly surface is approximated, and if it moves, only a few
// times in the whole ride.
func (g *rideGrounds) at(fraction float64) chase.Ground {
	const costlyMoments = 16
	land, box := g.content.Land, &g.content.Box
	budget := planBudget
	if g.costly && land.Moving {
		fraction = math.Round(fraction*costlyMoments) / costlyMoments
		budget /= costlyMoments
	}
	moment := surface.NewMoment(land, g.path, g.timeline.Step(fraction))
	if moment == g.moment {
		return g.ground
	}

	heights := land.CoarseSurface(moment.Path, moment.Step)
	if side := heights.Affordable(budget); g.costly && side < planSide {
		heights = heights.Approximation(land.Grid().Within(max(side, 9)), box.Z.Log)
	}
	height := heights.Height()
	g.moment = moment
	g.ground = func(place mgl32.Vec2) float32 {
		x, y := box.Locate(place.Vec3(0))
		return min(box.Place(plot.Point{X: x, Y: y, Loss: height(x, y)})[2], box.Ceiling())
	}
	return g.ground
}
