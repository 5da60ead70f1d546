package theme

import (
	"image/color"

	"errorscape/internal/draw/halftone"
)

// Basins lists the colours of the basins, those that differ most first. They are adapted from Paul Tol's muted scheme,
// which colour-blind viewers can tell apart, and are all duller than the paths that run over them.
func Basins() []color.NRGBA {
	return []color.NRGBA{
		rgb(0x44aa99), rgb(0x3d46ab), rgb(0xddcc77), rgb(0x852747),
		rgb(0x117733), rgb(0xcc6677), rgb(0x999933), rgb(0x787898),
	}
}

// Unarrived is the colour towards which a basin's fades where runs end far above its minimum.
func Unarrived() color.NRGBA { return rgb(0xf3f1ec) }

// BasinFills is how a theme draws a map of basins.
type BasinFills struct {
	Basins []Fill
	// Lost is for starts whose paths diverge, Stranded for those that never move, and Unsorted for unlisted minima.
	Lost, Stranded, Unsorted Fill
	// Unarrived is what a basin's colour fades towards, and Border parts two basins.
	Unarrived, Border color.NRGBA
}

// BasinFills returns colours, or patterns.
func (t Theme) BasinFills() (f BasinFills) {
	if !t.Patterned {
		for _, colour := range Basins() {
			f.Basins = append(f.Basins, Fill{Colour: colour})
		}
		f.Lost.Colour, f.Stranded.Colour, f.Unsorted.Colour = Lost(), Unarrived(), Mix(Lost(), Unarrived(), 0.6)
		f.Unarrived, f.Border = Unarrived(), Highlight()
		return f
	}
	all := patterns()
	for _, pattern := range all[:len(Basins())] {
		f.Basins = append(f.Basins, Fill{grey(0xe2), pattern})
	}
	f.Lost = Fill{grey(0x98), halftone.Pattern{Angle: 45, Kind: halftone.Crossed}}
	f.Stranded.Colour = t.Background
	f.Unsorted = Fill{grey(0xee), all[len(Basins())]}
	f.Unarrived, f.Border = grey(0xf0), t.Ink
	return f
}

// InkOn is the colour for text on a ground of any colour.
func InkOn(ground color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(ground).(color.Gray).Y > 125 {
		return PathOutline()
	}
	return Highlight()
}
