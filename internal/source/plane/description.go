package plane

import (
	"fmt"

	"errorscape/internal/teach/notation"
)

// Description is what a picture says of how its plane was chosen.
type Description struct {
	// Axes names x and y, unless those are their names. Qualifiers follow them, in brackets.
	Axes, Qualifiers [2]string
	// Note is a sentence without its full stop.
	Note string
}

// DescribeRandom is for the [Gaussian] directions of a seed.
func DescribeRandom(seed uint64) Description {
	return Description{Note: fmt.Sprintf("Random filter-normalised directions, seed\u00a0%d", seed)}
}

// DescribePrincipal is for [Principal], with the shares of the variance that its directions explain.
func DescribePrincipal(explained [2]float64, straight bool, runs int) Description {
	d := Description{Axes: [2]string{"PC 1", "PC 2"}}
	d.Qualifiers = [2]string{notation.Percentage(explained[0]), notation.Percentage(explained[1])}
	if straight {
		d.Axes[1], d.Qualifiers[1] = "Random", ""
	}
	switch {
	case straight && runs > 1:
		d.Note = "Along the line through the runs, and across it at random"
	case straight:
		d.Note = "Along a run that is straight, and across it at random"
	case runs > 1:
		d.Note = "Principal components of the runs together, with the variance that they explain"
	default:
		d.Note = "Principal components of the run, with the variance that they explain"
	}
	return d
}

// DescribeSharpest is for [Sharpest].
func DescribeSharpest(eigenvalues [2]float64) Description {
	d := Description{Axes: [2]string{"v₁", "v₂"}}
	for axis, value := range eigenvalues {
		d.Qualifiers[axis] = "λ\u00a0=\u00a0" + notation.Significant(value, 3)
	}
	d.Note = "Along the Hessian's two sharpest eigenvectors, of length\u00a01"
	return d
}

// DescribeThrough is for [Through].
func DescribeThrough() Description {
	return Description{Note: "The plane through three models, with distances measured in their weights"}
}

// DescribeLine is for the weights (1 − α)·first + α·second.
func DescribeLine() Description {
	const note = "The weights are 1\u00a0−\u00a0α times the first model's, plus α times the second's"
	return Description{Axes: [2]string{"α"}, Note: note}
}
