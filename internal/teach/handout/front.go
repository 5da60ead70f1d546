package handout

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"errorscape/internal/export/vector"
	"errorscape/internal/plural"
	"errorscape/internal/teach/notation"
	"errorscape/internal/teach/notation/mathtext"
	"errorscape/internal/teach/panel"
)

// frontMatter is what comes before the first cycle.
type frontMatter struct {
	// title has any mathematics spelt as plain text, and typedTitle has it between dollars.
	title, typedTitle string
	// edition says which variant this is, and whether its questions or its answers. It may be empty.
	edition string
	// asksName is for a sheet that is handed in.
	asksName     bool
	introduction string
	// layers says in a line what the diagram shows.
	layers string
}

func (h Handout) frontMatter(limits notation.Limits) frontMatter {
	return frontMatter{
		title:        mathtext.Plain(h.Lesson.Scene.Title),
		typedTitle:   h.Lesson.Scene.Title,
		edition:      h.edition(),
		asksName:     h.Questions,
		introduction: h.introduction(limits),
		layers:       h.layers(),
	}
}

// runningTitle tells the pages of one handout from those of another.
func (f frontMatter) runningTitle() string {
	if f.title == "" || f.edition == "" {
		return f.title + f.edition
	}
	return f.title + " · " + f.edition
}

func (h Handout) edition() string {
	switch variant := h.Lesson.Scene.Lesson.Variant; {
	case variant != "" && h.Questions:
		return "Questions for variant " + variant
	case variant != "":
		return "Answers for variant " + variant
	case h.Questions:
		return "Questions"
	}
	return ""
}

func (h Handout) introduction(limits notation.Limits) string {
	task := h.Lesson.Task
	form := "This %s network is worked at full precision and shown to %d decimals. " +
		"A last digit can differ from a calculation that rounds as it goes."
	if h.Questions {
		form = "Work through this %s network at full precision, and fill in each blank to %d decimals."
	}
	text := fmt.Sprintf(form, h.Lesson.Scene.Shape(), h.Digits)
	sizes := []int{len(h.Sheets[0].Task.Patterns), task.Network.Inputs}
	for _, layer := range task.Network.Layers {
		sizes = append(sizes, layer.Units)
	}
	if slices.Max(sizes) > limits.Columns {
		text += " Dots stand for the middle of a large matrix or a long sum."
	}
	if h.Sheets[0].Index > 0 { // else the set-up states them
		text += " " + strings.Join(h.Lesson.Conventions(), " ")
	}
	return text
}

// layers counts a run of like layers once, as in "2 inputs → 3 layers of 4 ReLU units → 1 sigmoid unit".
func (h Handout) layers() string {
	network := h.Lesson.Task.Network
	parts := []string{plural.Count(network.Inputs, "input")}
	var last string
	var alike int
	for _, layer := range network.Layers {
		units := plural.Count(layer.Units, layer.Activation.Title+" unit")
		if units == last {
			alike++
			parts[len(parts)-1] = fmt.Sprintf("%d layers of %s", alike, units)
		} else {
			parts = append(parts, units)
			last, alike = units, 1
		}
	}
	return strings.Join(parts, " → ")
}

// diagram is the network as the handout's first cycle finds it, for a column of text.
func (h Handout) diagram() vector.Page {
	list, size := panel.Diagram(h.Fonts, h.Lesson, h.Sheets[0], h.Paper.column().W())
	pixels := image.Pt(int(math.Ceil(float64(size[0]))), int(math.Ceil(float64(size[1]))))
	return vector.Page{Size: pixels, DPI: dpi, List: list}
}
