// Package minima sorts points by the minimum of a loss to which they lead. A point follows the slope for a while, and
// then belongs with the nearest lower point that it can reach without climbing. So a line of minima, or a valley that
// falls for ever, counts as one, and a minimum need not have been reached to be known.
//
// The parameters must be scaled so that the part of interest lies within about 1 of the origin.
package minima

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"errorscape/nn"
)

// Landmark stands for a point that a [Catalogue] has sorted. It stays valid when basins turn out to be one.
type Landmark int32

// Unsorted is the landmark of a point that leads to no known minimum.
const Unsorted Landmark = -1

// MostLandmarks is more than any landmark's number.
const MostLandmarks = 1500

// Cost is about how many gradients it takes to sort a point that is not at a minimum yet.
const Cost = 2 * settlingRounds

const (
	settlingRounds  = 60
	polishingRounds = 20000
	// landmarkSpacing is the least distance between the landmarks of one basin.
	landmarkSpacing = 0.08
	// basinsTried is how many of the nearest basins a point may belong to.
	basinsTried = 3
)

// Catalogue is the minima found so far. Goroutines may share it for [Catalogue.Find], while none changes it.
type Catalogue struct {
	// Loss is the function whose minima it holds.
	Loss nn.Objective
	// Tolerance is the greatest rise that is no barrier.
	Tolerance float64

	landmarks []landmark
}

type landmark struct {
	Point
	// floor is the lowest landmark of its basin.
	floor Landmark
}

// Finding is where a point has settled, and the landmark to which it leads from there, if any.
type Finding struct {
	settled Point
	leadsTo Landmark
}

// MeetsHole reports whether the slope leads to where the loss is undefined. Such a finding is not to be added.
func (f Finding) MeetsHole() bool { return f.settled.atHole }

// Find follows the slope from a point. The function must be one of the catalogue's Loss.
func (c *Catalogue) Find(function nn.Function, at []float64) Finding {
	for i, known := range c.landmarks {
		if math.Abs(known.At[0]-at[0]) < samePlace && floats.Distance(known.At, at, 2) < samePlace {
			return Finding{leadsTo: Landmark(i)}
		}
	}
	s := search{function}
	settled := s.descend(nudged(at), downhill(settlingRounds))
	if settled.atHole {
		return Finding{settled: settled, leadsTo: Unsorted}
	}
	return Finding{settled: settled, leadsTo: c.outlet(s, settled, Unsorted)}
}

// OnLevelGround reports whether a function has no slope at all beside a point, as on a tread of a staircase.
func OnLevelGround(function nn.Function, at []float64) bool {
	slope := make([]float64, len(at))
	function.Gradient(slope, nudged(at))
	return floats.Norm(slope, 1) == 0
}

// nudged returns a point just beside one, so that none stays balanced on a summit or a ridge.
func nudged(at []float64) []float64 {
	beside := make([]float64, len(at))
	for i, value := range at {
		beside[i] = value + 1e-7*math.Sin(float64(i+1))
	}
	return beside
}

// Add takes some findings in, and returns a landmark for each. It is [Unsorted] only once the catalogue is full.
func (c *Catalogue) Add(findings []Finding) []Landmark {
	s := search{c.Loss.NewFunction()}
	sorted := make([]Landmark, len(findings))
	var strays []int
	for i, f := range findings {
		sorted[i] = f.leadsTo
		if f.leadsTo == Unsorted {
			strays = append(strays, i)
		}
	}
	slices.SortStableFunc(strays, func(a, b int) int {
		return cmp.Compare(findings[a].settled.Loss, findings[b].settled.Loss)
	})
	known := len(c.landmarks)
	for _, i := range strays {
		if len(c.landmarks)+2 <= MostLandmarks { // for the point, and for its floor
			sorted[i] = c.addPoint(s, findings[i].settled)
		}
	}
	if len(c.landmarks) > known {
		c.mergeBasins(s)
	}
	return sorted
}

// addPoint starts a basin for a point that leads to none.
func (c *Catalogue) addPoint(s search, p Point) Landmark {
	outlet := c.outlet(s, p, Unsorted)
	if outlet == Unsorted {
		floor := s.descend(p.At, downhill(polishingRounds))
		outlet = c.outlet(s, floor, Unsorted)
		if outlet == Unsorted {
			outlet = Landmark(len(c.landmarks))
			c.landmarks = append(c.landmarks, landmark{Point: floor, floor: outlet})
		}
	}
	spacing := landmarkSpacing * max(floats.Norm(p.At, 2), 1)
	if floats.Distance(p.At, c.landmarks[outlet].At, 2) > spacing {
		c.landmarks = append(c.landmarks, landmark{Point: p, floor: c.Floor(outlet)})
	}
	return outlet
}

// mergeBasins joins each basin to any other into which its floor drains.
func (c *Catalogue) mergeBasins(s search) {
	for i := range c.landmarks {
		floor := Landmark(i)
		if c.Floor(floor) != floor {
			continue
		}
		outlet := c.outlet(s, c.Point(floor), floor)
		if outlet == Unsorted {
			continue
		}
		for k := range c.landmarks {
			if c.landmarks[k].floor == floor {
				c.landmarks[k].floor = c.Floor(outlet)
			}
		}
	}
}

// outlet returns a landmark that a point can reach without climbing, outside the basin that has a floor.
func (c *Catalogue) outlet(s search, p Point, outside Landmark) Landmark {
	level := c.levelWith(p.Loss)
	tried := []Landmark{outside}
	for range basinsTried {
		nearest := c.nearest(p.At, level, tried)
		if nearest == Unsorted || s.drains(p.At, c.Point(nearest).At, level) {
			return nearest
		}
		tried = append(tried, c.Floor(nearest))
	}
	return Unsorted
}

// levelWith returns the greatest loss that is not higher than another.
func (c *Catalogue) levelWith(loss float64) float64 { return loss + c.Tolerance + 1e-12*math.Abs(loss) }

// nearest returns the nearest landmark at or below a level, outside the basins that have some floors.
func (c *Catalogue) nearest(at []float64, level float64, outside []Landmark) Landmark {
	nearest, least := Unsorted, math.Inf(1)
	for i := range c.landmarks {
		known := &c.landmarks[i]
		if known.Loss > level || math.Abs(known.At[0]-at[0]) >= least || slices.Contains(outside, known.floor) {
			continue
		}
		if distance := floats.Distance(known.At, at, 2); distance < least {
			nearest, least = Landmark(i), distance
		}
	}
	return nearest
}

// Floor returns the lowest landmark of a landmark's basin.
func (c *Catalogue) Floor(l Landmark) Landmark { return c.landmarks[l].floor }

// Point returns where a landmark is.
func (c *Catalogue) Point(l Landmark) Point { return c.landmarks[l].Point }

// Extended reports whether a basin is as low as its floor in another place too.
func (c *Catalogue) Extended(floor Landmark) bool {
	lowest := c.Point(floor)
	return slices.ContainsFunc(c.landmarks, func(other landmark) bool {
		return other.floor == floor && other.Loss <= c.levelWith(lowest.Loss) &&
			floats.Distance(other.At, lowest.At, 2) > landmarkSpacing
	})
}

// Endless reports whether a floor is far off along a valley that has long been as good as level. Only rounding has
// stopped a descent there.
func (c *Catalogue) Endless(floor Landmark) bool {
	const farOff, partWay = 3, 0.9
	lowest := c.Point(floor)
	distance := floats.Norm(lowest.At, 2)
	if distance < farOff {
		return false
	}
	along := func(length float64) []float64 {
		return floats.ScaleTo(make([]float64, len(lowest.At)), length/distance, lowest.At)
	}
	sideways := descent{rounds: settlingRounds, goal: c.levelWith(lowest.Loss), across: along(1), reach: distance}
	return search{c.Loss.NewFunction()}.descend(along(partWay*distance), sideways).Loss <= sideways.goal
}
