package scene

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"errorscape/internal/draw/theme"
)

// Picture is how the scene is shown.
type Picture struct {
	Size []int `toml:"size,omitempty"`
	// Page is a physical size in place of Size, as [ParsePage] reads it. DPI and FontSize are 0 for the usual ones.
	Page     string  `toml:"page,omitempty"`
	DPI      int     `toml:"dpi,omitempty"`
	FontSize float64 `toml:"font_size,omitempty"`

	Theme       string `toml:"theme,omitempty"`
	Colours     string `toml:"colours,omitempty"`
	Transparent bool   `toml:"transparent,omitempty"`
	// TextSize is a factor, and 0 stands for 1.
	TextSize float64 `toml:"text_size,omitempty"`
	// Hide lists the [Parts] that are left out.
	Hide []string `toml:"hide,omitempty"`
	// Levels, if there are any, are the heights of the only contours.
	Levels []float64 `toml:"levels,omitempty"`
	// Play starts the paths when the window opens, even if the lesson follows them.
	Play bool `toml:"play,omitempty"`
	// FixedCorners keeps a close view's legend and small map in their own corners, even over a path.
	FixedCorners bool `toml:"fixed_corners,omitempty"`
	// Embed is one of [Embeds], or empty.
	Embed string `toml:"embed,omitempty"`
	View
}

// View is the part of a picture that each stop of a tour has for itself.
type View struct {
	Caption string `toml:"caption,omitempty"`
	// Step is how far the paths have come. Without it they are complete, unless the lesson says where the ball is.
	Step *float64 `toml:"step,omitempty"`
	// Path, counting from 1, is the selected one. 0 stands for the first.
	Path int `toml:"path,omitempty"`
	// Plot, counting from 1, is the selected one of several. 0 stands for the one that has the selected path.
	Plot int `toml:"plot,omitempty"`
	// Panel may be empty: the window then shows the panel, and a still does not.
	Panel     string `toml:"panel,omitempty"`
	PanelOnly bool   `toml:"panel_only,omitempty"`
	// Inputs has the two along which the function panel shows a network, by their names or their numbers from 1.
	Inputs []string `toml:"inputs,omitempty"`
	// Chain names the parameter whose gradient the cycle's panel writes as one chain, in place of the cycle.
	Chain string `toml:"chain,omitempty"`
	// Unit names the one whose activation a lesson charts, and GradientBars adds each layer's gradient.
	Unit         string `toml:"unit,omitempty"`
	GradientBars bool   `toml:"gradient_bars,omitempty"`
	// Along draws the plot as its section through the selected ball. Beside the section panel, it is that one's axis.
	Along string `toml:"along,omitempty"`
	// Field shows the gradient all over, and Basins where each start ends.
	Field  bool `toml:"field,omitempty"`
	Basins bool `toml:"basins,omitempty"`
	// PenaltyContours draws the contours of the penalty, if the height has one.
	PenaltyContours bool `toml:"penalty_contours,omitempty"`
	// Arrows takes the selected ball's step apart. If it is left out, the descent panel brings them.
	Arrows *bool   `toml:"arrows,omitempty"`
	Labels []Label `toml:"labels,omitempty,inline"`
}

// Label names a place on the surface.
type Label struct {
	Text string    `toml:"text"`
	At   []float64 `toml:"at"`
}

// The values of Picture.Theme.
const (
	ThemeLight = theme.Light
	ThemeDark  = theme.Dark
	ThemePrint = theme.Print
)

// The parts that a picture can do without. [PartOptions] describes them.
const (
	PartTitle     = "title"
	PartNotes     = "notes"
	PartLegend    = "legend"
	PartColourBar = "colourbar"
	PartAxes      = "axes"
	PartWalls     = "walls"
	PartContours  = "contours"
	PartPaths     = "paths"
	PartLines     = "lines"
	PartShadows   = "shadows"
	PartHaze      = "haze"
	PartSolids    = "solids"
	PartLocator   = "locator"
)

// PartOptions lists what can be hidden, as the window shows it.
func PartOptions() []Option {
	return []Option{
		{PartTitle, "Title", "The title and the formula"},
		{PartNotes, "Notes", "The lines under the title"},
		{PartLegend, "Legend", "The table of the paths"},
		{PartColourBar, "Colour bar", "The scale of the colours"},
		{PartAxes, "Axes", "The axes, with their names and values"},
		{PartWalls, "Walls", "The floor and the walls behind the surface"},
		{PartContours, "Contours", "Lines of equal height"},
		{PartPaths, "Paths", "The balls and their trails"},
		{PartLines, "Lines", "Coordinate lines draped on the surface"},
		{PartShadows, "Shadows", "Shade in the hollows, and the shadows of hills and balls"},
		{PartHaze, "Haze", "Haze in the distance, and the sky"},
		{PartSolids, "Solids", "Round balls and trails, in place of flat ones"},
		{PartLocator, "Locator", "The small map, and pointers to balls that are out of view"},
	}
}

// Parts lists what can be hidden.
func Parts() []string { return valuesOf(PartOptions()) }

// Shows reports whether one of the [Parts] is in the picture.
func (p Picture) Shows(part string) bool { return !slices.Contains(p.Hide, part) }

// HasColourScale reports whether a colour bar would have anything to say: of the heights, or of the basins.
func (p Picture) HasColourScale() bool { return p.Theme != ThemePrint || p.Basins }

// Showing is the picture with a part, or without it.
func (p Picture) Showing(part string, shown bool) Picture {
	var hidden []string
	for _, other := range Parts() {
		if other == part && !shown || other != part && !p.Shows(other) {
			hidden = append(hidden, other)
		}
	}
	p.Hide = hidden
	return p
}

// SizeOr is the picture's size in pixels, or a usual one if it has none.
func (p Picture) SizeOr(usual image.Point) image.Point {
	if page, has := p.PhysicalSize(); has {
		return page.Pixels(float64(cmp.Or(p.DPI, UsualDPI)))
	}
	if p.Size == nil {
		return usual
	}
	return image.Pt(p.Size[0], p.Size[1])
}

// SizeWithin is [Picture.SizeOr], reduced if need be so that it has no more pixels and no longer side than the
// usual size.
func (p Picture) SizeWithin(usual image.Point) image.Point {
	size := p.SizeOr(usual)
	byArea := math.Sqrt(float64(usual.X*usual.Y) / float64(size.X*size.Y))
	bySide := float64(max(usual.X, usual.Y)) / float64(max(size.X, size.Y))
	scale := min(byArea, bySide, 1)
	scaled := func(side int) int { return max(int(math.Round(scale*float64(side))), 1) }
	return image.Pt(scaled(size.X), scaled(size.Y))
}

// HasArrows reports whether the selected ball has arrows.
func (v View) HasArrows() bool { return *cmp.Or(v.Arrows, new(v.Panel == PanelDescent)) }

// The limits of Picture.TextSize.
const (
	SmallestText = 0.6
	LargestText  = 1.6
)

// CheckSize accepts a picture's width and height.
func CheckSize(sides []int) error {
	if len(sides) != 2 || slices.Min(sides) < 1 || slices.Max(sides) > MaxSide {
		return fmt.Errorf("expected a width and a height, each from 1 to %d", MaxSide)
	}
	return nil
}

// CheckLabels accepts the number of labels, and their places on a surface.
func (v View) CheckLabels(on Surface) error {
	if len(v.Labels) > maxLabels {
		return fmt.Errorf("at most %d labels are allowed", maxLabels)
	}
	for _, label := range v.Labels {
		if err := on.CheckPlace(label.At); err != nil {
			return err
		}
	}
	return nil
}

func (v View) check(on Surface) error {
	for i, label := range v.Labels {
		if err := cmp.Or(At("text", CheckText(label.Text)), At("at", on.CheckPlace(label.At))); err != nil {
			return AtItem("labels", i, err)
		}
	}
	return At("labels", v.CheckLabels(on))
}

func (p Picture) check(on Surface) error {
	if p.Size != nil {
		if err := CheckSize(p.Size); err != nil {
			return At("size", err)
		}
	}
	return cmp.Or(At("page", p.CheckPage()), p.View.check(on))
}

// The values of Picture.Embed: how much of its scene a PNG holds. An empty one stands for the first.
const (
	EmbedShown = "shown"
	EmbedAll   = "all"
	EmbedNone  = "none"
)

// Embeds lists the values of Picture.Embed.
func Embeds() []string { return []string{EmbedShown, EmbedAll, EmbedNone} }

// Embedding returns how much of its scene the picture holds.
func (p Picture) Embedding() string { return cmp.Or(p.Embed, EmbedShown) }
