package chase

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// The azimuth is chosen among some directions, at knots that are some samples apart.
const (
	directions      = 36
	degreesApart    = 360 / directions
	samplesPerKnot  = samplesPerSecond / 2
	mostTurnPerKnot = 2
)

// lookAhead is how far the ball has to go on for the camera to want to be behind it. Smaller loops are ignored.
const lookAhead = 0.4

// The costs at a knot, against 1 for looking at right angles to the ball's way.
const (
	// turnCost is for a turn to the next direction, and grows with the square of the turn.
	turnCost = 0.7
	// climbCost is for having to climb by 30° to see over a hill, and grows with the square of that.
	climbCost = 1
	// voidCost is for a view with no land beyond the ball, and again for one with none before it.
	voidCost = 1
)

func planAzimuths(samples []sample) {
	var costs [][directions]float32
	for i := 0; i < len(samples); i += samplesPerKnot {
		costs = append(costs, samples[i].directionCosts())
	}
	knots := cheapestTurns(costs)
	azimuths := make(curve, len(samples))
	for i := range azimuths {
		nearest := min((i+samplesPerKnot/2)/samplesPerKnot, len(knots)-1)
		azimuths[i] = float32(degreesApart * knots[nearest])
	}
	for i, azimuth := range azimuths.smoothed(azimuthSeconds) {
		samples[i].Azimuth = azimuth
	}
}

// directionCosts rates each azimuth.
func (s sample) directionCosts() (costs [directions]float32) {
	for i := range costs {
		azimuth := float32(degreesApart * i)
		// This is 0 from straight behind the ball, and from anywhere once it has stopped.
		astray := s.way.Len() + s.way.Dot(towards(azimuth))
		climb := s.climb(azimuth) / 30
		costs[i] = astray + climbCost*climb*climb + voidCost*(s.voidBeyond(azimuth)+s.voidBefore(azimuth))
	}
	return costs
}

// wayAhead returns the direction in which the target will next get far, however long that takes.
// It is shorter than 1 if the run ends first.
func wayAhead(rest []sample) (way mgl32.Vec2) {
	for _, later := range rest {
		way = later.Target.Sub(rest[0].Target).Vec2().Mul(1 / lookAhead)
		if way.Len() >= 1 {
			return way.Normalize()
		}
	}
	return way
}

// towards returns the level direction from a target to an eye at an azimuth.
func towards(azimuth float32) mgl32.Vec2 {
	sin, cos := math.Sincos(float64(mgl32.DegToRad(azimuth)))
	return mgl32.Vec2{float32(cos), float32(sin)}
}

// cheapestTurns picks a direction for each knot by the Viterbi algorithm, so that their costs and those of the turns
// between them add up to the least. The result counts on past a full circle.
func cheapestTurns(costs [][directions]float32) []int {
	wrapped := func(direction int) int { return (direction%directions + directions) % directions }
	// turns has the best turn by which to arrive at each direction of each knot.
	turns := make([][directions]int, len(costs))
	totals := costs[0]
	for knot := 1; knot < len(costs); knot++ {
		before := totals
		for direction := range totals {
			best := float32(math.MaxFloat32)
			for turn := -mostTurnPerKnot; turn <= mostTurnPerKnot; turn++ {
				total := before[wrapped(direction-turn)] + turnCost*float32(turn*turn)
				if total < best {
					best = total
					turns[knot][direction] = turn
				}
			}
			totals[direction] = best + costs[knot][direction]
		}
	}

	chosen := make([]int, len(costs))
	direction := slices.Index(totals[:], slices.Min(totals[:]))
	for knot := len(costs) - 1; knot >= 0; knot-- {
		chosen[knot] = direction
		direction -= turns[knot][wrapped(direction)]
	}
	return chosen
}
