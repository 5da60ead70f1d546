package network

import (
	"errorscape/internal/scene"
	"errorscape/nn"
)

// costs estimates the nanoseconds that a height in a grid takes, from a network's shape alone.
type costs struct {
	network  nn.Network
	patterns int
	// layers has those of the parameters on x and y.
	layers [2]int
}

// The nanoseconds of an activation, of starting a term of a sum, and of each pattern in that term.
const activationCost, linkCost, termCost = 15, 6, 0.2

// quickAxis is the one that changes less of the network.
func (c costs) quickAxis() int {
	if c.layers[1] > c.layers[0] {
		return 1
	}
	return 0
}

func (c costs) units() (units int) {
	for _, layer := range c.network.Layers {
		units += layer.Units
	}
	return units
}

// whole is the cost of nn's height.
func (c costs) whole() float64 {
	return float64(c.patterns) * float64(c.network.Size()+activationCost*c.units())
}

// partial is the cost of a [partial]'s height, after another on the same line along the quick axis.
func (c costs) partial() (cost float64) {
	early, late := min(c.layers[0], c.layers[1]), max(c.layers[0], c.layers[1])
	patterns := float64(c.patterns)
	for l := late; l < len(c.network.Layers); l++ {
		units, links := c.network.Layers[l].Units, c.network.FanIn(l)
		if l == late {
			units = 1
		}
		if l <= early+1 { // so that only the axes' own units feed it anything that varies
			links = min(links, 2)
		}
		cost += float64(units) * (float64(links)*(linkCost+termCost*patterns) + activationCost*patterns)
	}
	return cost
}

// suitsPartial is false for a small network, and for few patterns with both axes in early layers.
func (c costs) suitsPartial() bool {
	const leastMultiplications, mostValues = 1000, 1 << 23
	isLarge := c.network.Size()*c.patterns >= leastMultiplications
	return isLarge && c.units()*c.patterns <= mostValues && c.partial() < c.whole()
}

// inGrid is the cost of a height by the way that suits.
func (c costs) inGrid() float64 {
	if c.suitsPartial() {
		return c.partial()
	}
	return c.whole()
}

// affordableSide is the usual samples a side, or fewer if at some cost each they would take one core several seconds.
func affordableSide(cost float64) int {
	const budget, leastSide = 3e9, 33
	side := scene.DefaultGrid
	for side > leastSide && float64(side*side)*cost > budget {
		side = side/2 + 1
	}
	return side
}

// defaultGrid is nil for a network that may be too slow for the usual one, since the plane then decides.
func defaultGrid(network nn.Network, patterns int) []int {
	if affordableSide(costs{network: network, patterns: patterns}.whole()) < scene.DefaultGrid {
		return nil
	}
	return []int{scene.DefaultGrid, scene.DefaultGrid}
}
