// Package theme holds every colour of a picture, and says how things are told apart: by colour, or by pattern.
package theme

import "image/color"

// Theme is what differs between the looks of a picture.
type Theme struct {
	Background, Wall, Floor, Grid, Axis color.NRGBA
	// Panel is the ground of the lesson and the controls. Raised stands on it, and Sunken lies behind it.
	Panel, Raised, Sunken, Rule color.NRGBA
	Ink, Muted, Faint           color.NRGBA
	// Tint is a pale Accent to put text on; OnAccent is text on the full one.
	Accent, Tint, OnAccent color.NRGBA
	// Negative is for a value below 0, where Accent is for one above.
	Negative color.NRGBA
	// Mark is a highlighter's colour, and MarkEdge a strong form of it.
	Mark, MarkEdge color.NRGBA
	// Curve is the graph of a function of one variable, and Tangent the line that touches it.
	Curve, Tangent color.NRGBA
	// Patterned themes have only greys, and tell things apart by dashes, symbols, hatching and contours.
	Patterned bool
}

// The names of the themes.
const (
	Light = "light"
	Dark  = "dark"
	Print = "print"
)

// Named is the theme of a name, or else the light one.
func Named(name string) Theme {
	if name != Print {
		return New(name == Dark)
	}
	// A photocopier loses what is lighter than mid grey, so all that has a meaning is darker.
	black, white := grey(0), grey(0xff)
	return Theme{
		Background: white, Wall: white, Floor: white, Grid: grey(0xc4), Axis: black,
		Panel: white, Raised: white, Sunken: grey(0xe8), Rule: grey(0x58),
		Ink: black, Muted: black, Faint: grey(0x48),
		Accent: black, Tint: grey(0xe8), OnAccent: white,
		Negative: black, Mark: grey(0xdc), MarkEdge: black,
		Curve: black, Tangent: black,
		Patterned: true,
	}
}

// New is the dark theme or the light one.
func New(dark bool) Theme {
	if dark {
		return Theme{
			Background: rgb(0x12151c), Wall: rgb(0x1b202a), Floor: rgb(0x202632),
			Grid: rgb(0x353d4d), Axis: rgb(0x7d8799),
			Panel: rgb(0x1a1f29), Raised: rgb(0x272e3c), Sunken: rgb(0x333b4b), Rule: rgb(0x333b4b),
			Ink: rgb(0xeef1f6), Muted: rgb(0xaab3c3), Faint: rgb(0x566074),
			Accent: rgb(0x74b3ff), Tint: rgb(0x213450), OnAccent: rgb(0x0e1726),
			Negative: rgb(0xff9662), Mark: rgb(0x5c4a10), MarkEdge: rgb(0xe8bd2c),
			Curve: rgb(0xc9d8f5), Tangent: rgb(0x45dcae),
		}
	}
	return Theme{
		Background: rgb(0xffffff), Wall: rgb(0xf7f8fa), Floor: rgb(0xeff1f5),
		Grid: rgb(0xd9dde5), Axis: rgb(0x7c8594),
		Panel: rgb(0xf6f7fa), Raised: rgb(0xffffff), Sunken: rgb(0xdce0e8), Rule: rgb(0xdce0e8),
		Ink: rgb(0x171c26), Muted: rgb(0x535c6c), Faint: rgb(0xb4bbc8),
		Accent: rgb(0x1a5fd0), Tint: rgb(0xe1ebfc), OnAccent: rgb(0xffffff),
		Negative: rgb(0xc9440c), Mark: rgb(0xffe88f), MarkEdge: rgb(0xe3ac00),
		Curve: rgb(0x23408e), Tangent: rgb(0x00805f),
	}
}

// Translucent is the theme for a picture with no ground, whose walls and rules tint whatever slide is behind them.
func (t Theme) Translucent() Theme {
	if t.Patterned {
		t.Wall, t.Floor = color.NRGBA{}, color.NRGBA{}
		return t
	}
	t.Wall = Fade(t.Ink, 0.04)
	t.Floor = Fade(t.Ink, 0.075)
	t.Grid = Fade(t.Ink, 0.14)
	t.Rule = Fade(t.Ink, 0.17)
	return t
}

// Path is the colour of a path, in the light or the dark theme and on any ground.
// The seven differ from each other and from white for colour-blind viewers too, and none is found in viridis.
// The balls are numbered as well.
func Path(index int) color.NRGBA {
	colours := [...]uint32{0xff6a3d, 0x69adf7, 0xff91ab, 0xffbf3f, 0x4fdcfd, 0xd262b9, 0x827aff}
	return rgb(colours[index%len(colours)])
}

// BrightPath is a lighter form of [Path], for a trail in the dark of a valley. These differ from each other as much.
func BrightPath(index int) color.NRGBA {
	colours := [...]uint32{0xff7440, 0xa3c8ff, 0xffaec0, 0xffd554, 0x9bf3fe, 0xda72be, 0xa88aff}
	return rgb(colours[index%len(colours)])
}

// PathOutline sets a path off from any ground.
func PathOutline() color.NRGBA { return grey(0x16) }

// Gradient is the colour of the arrow that points straight downhill from a ball.
func Gradient() color.NRGBA { return rgb(0x52f5c4) }

// Momentum is the colour of the arrow for what a step carries over.
func Momentum() color.NRGBA { return rgb(0xff5fd2) }

// Adaptive is the colour of the marks for each axis's own rate.
func Adaptive() color.NRGBA { return rgb(0xf7ec4a) }

// Penalty is the colour of a penalty's contours.
func Penalty() color.NRGBA { return rgb(0xfff066) }

// Lost is the colour of a start whose path diverges.
func Lost() color.NRGBA { return rgb(0xb9bec8) }

// Cut is the colours that mark where a surface goes over its box, or under it, as surface.frag has them.
func Cut(over bool) (ground, stripe color.NRGBA) {
	if over {
		return rgb(0xe0e0e0), rgb(0x999999)
	}
	return rgb(0x6b6b6b), rgb(0xa8a8a8)
}

// Highlight is the brightest paint on a marker, in any theme.
func Highlight() color.NRGBA { return rgb(0xffffff) }

// Mix is a at a share of 0, and b at 1.
func Mix(a, b color.NRGBA, share float32) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*share + 0.5) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: mix(a.A, b.A)}
}

// Fade makes a colour more transparent.
func Fade(c color.NRGBA, opacity float32) color.NRGBA {
	c.A = uint8(float32(c.A) * opacity)
	return c
}

func grey(level uint8) color.NRGBA { return color.NRGBA{R: level, G: level, B: level, A: 255} }

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}
