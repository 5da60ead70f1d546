package theme

import "image/color"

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

// InkOn is the colour for text on a ground of any colour.
func InkOn(ground color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(ground).(color.Gray).Y > 125 {
		return PathOutline()
	}
	return Highlight()
}
