// Package exercise makes variants of a learning cycle to be worked by hand.
package exercise

import (
	"fmt"
	"math/rand/v2"
	"strconv"

	"errorscape/internal/scene"
	"errorscape/nn"
)

// The largest network that has variants. A wider one has no question sheet, and a deeper one's gradients vanish.
const (
	MostLayers = 4
	MostUnits  = 8
)

// mostChanges bounds the search. Most networks take fewer than a hundred.
const mostChanges = 50_000

// Variant gives a network one pattern, parameters and a rate, all with a digit or two. No unit is dead or saturated,
// before the update or after it, no gradient is near 0, and the update lowers the loss. A seed gives the same numbers
// on every machine.
func Variant(network nn.Network, loss nn.Loss, seed int) (scene.Example, error) {
	if len(network.Layers) > MostLayers || widest(network) > MostUnits {
		const form = "an exercise is worked by hand, so it has at most %d layers after the inputs, of %d units each; %s"
		return scene.Example{}, fmt.Errorf(form, MostLayers, MostUnits, "leave out --seed for a larger network")
	}
	d := newDraft(network, loss, rand.New(rand.NewPCG(uint64(seed), 20)))
	d.Variant = strconv.Itoa(seed)
	faults := countFaults(d.Example)
	for range mostChanges {
		if faults == 0 {
			return d.Example, nil
		}
		undo := d.change()
		if now := countFaults(d.Example); now <= faults {
			faults = now
		} else {
			undo()
		}
	}
	return scene.Example{}, fmt.Errorf("seed %d gives this network no numbers that keep every gradient clear of 0; "+
		"try another seed, or fewer layers", seed)
}

func widest(network nn.Network) int {
	units := network.Inputs
	for _, layer := range network.Layers {
		units = max(units, layer.Units)
	}
	return units
}
