package source

// Charted is the ability of a function of one variable to be drawn in one chart with other metrics over the same x,
// such as the losses and accuracies on the line between two models.
type Charted interface {
	Chart() Chart
}

// Chart is the curves that are drawn together.
type Chart struct {
	// Heights are measured on the height's axis. The source's own is among them.
	Heights []Series
	// Rates are shares from 0 to 1. They have a second axis, which RateName names.
	Rates    []Series
	RateName string
}

// Series is one curve of a [Chart].
type Series struct {
	// Name is the metric's, such as "test loss". Data is the part of it that sets it apart on its axis, such as "test".
	Name, Data string
	// Samples gives its heights.
	Samples *Interpolant
}
