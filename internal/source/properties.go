package source

import (
	"cmp"
	"fmt"

	"errorscape/internal/scene"
)

// Properties says what to expect of a source's heights. The zero value is a smooth surface that is finite everywhere.
type Properties struct {
	// Holes says that a height may be NaN, where the surface is undefined. Otherwise such a height is an error.
	Holes bool
	// Singular says that the surface may have poles, creases and waves that are finer than any grid.
	// Its heights are then exact enough to be searched and magnified.
	Singular bool
	// Rate says that the height is a share, which may well be exactly 0.
	Rate bool
	// Saturation is a height above which nothing of interest happens, such as the worst that bounded outputs can do.
	Saturation float64
	// UnlikeAxes says that x and y are different kinds of quantity, so that no length on one compares with the other's.
	UnlikeAxes bool
}

// Characterised is the ability to state [Properties] other than the usual ones.
type Characterised interface {
	Properties() Properties
}

// PropertiesOf returns the properties of any source.
func PropertiesOf(src Source) Properties {
	if characterised, ok := src.(Characterised); ok {
		return characterised.Properties()
	}
	return Properties{}
}

// Framed is the ability to say which part of the plane matters. Ranges that are left open then hold that and the paths.
type Framed interface {
	// Frame returns the low and the high end along x, and along y.
	Frame() [2][2]float64
}

// Gridded is the ability to choose the grid of a scene that leaves it open, for a source whose heights cost less in
// a grid than one by one.
type Gridded interface {
	// SuitableSide returns the samples along each axis.
	SuitableSide() int
}

// Marked is the ability to name places, such as those of the models that chose a plane or a line.
type Marked interface {
	Marks() []Mark
}

// Mark is a named point of a surface. Its name is plain text.
type Mark struct {
	Name string
	Point
}

// Labels is a source's words for itself. Any that is empty has a default.
type Labels struct {
	// Subject is a noun for the source, such as "formula".
	Subject string
	// Axes names x, y and the height, unless the scene does.
	Axes [3]string
	// Variance qualifies x and y: a principal component's share of the variance, or an eigenvector's eigenvalue.
	Variance [2]string
	// Noun is the height in a sentence, such as "error rate".
	Noun string
	// Measure tells apart heights of one noun whose numbers do not compare, where the scene cannot.
	Measure string
	// SymbolicLoss says that the height is a loss, but that a scene may label it with any letter.
	SymbolicLoss bool
	// Caveats is notes without which the picture would mislead. They stay where others are left out.
	Caveats []string
}

// Describer is the ability to put a surface into words.
type Describer interface {
	Labels() Labels
	// Notes returns the lines that go under a picture's title. The scene has its ranges and its grid filled in.
	Notes(s scene.Scene) []string
}

// LabelsOf returns the labels of any source, with the defaults filled in.
func LabelsOf(src Source) Labels {
	var labels Labels
	if describer, ok := src.(Describer); ok {
		labels = describer.Labels()
	}
	for axis, name := range [3]string{"x", "y", "Loss"} {
		labels.Axes[axis] = cmp.Or(labels.Axes[axis], name)
	}
	labels.Subject = cmp.Or(labels.Subject, "surface")
	labels.Noun = cmp.Or(labels.Noun, "loss")
	return labels
}

// SamplesNote spells the size of a grid, with spaces at which no line breaks.
func SamplesNote(columns, rows int) string {
	return fmt.Sprintf("%d\u00a0×\u00a0%d\u00a0samples", columns, rows)
}
