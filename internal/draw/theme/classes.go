package theme

import (
	"image/color"

	"errorscape/internal/draw/halftone"
)

// Class is the colour of one class of a network's data. The first are blue and red, which colour-blind viewers can tell
// apart, and which are deeper than any path's and are not in viridis. The classes have shapes as well.
func (t Theme) Class(index int) color.NRGBA {
	if t.Patterned {
		return t.Ink
	}
	colours := [...]uint32{
		0x164ab8, 0xb8232f, 0xc99700, 0x2b2f38, 0x2f9e8f, 0x8a4fa8, 0x8a8f99, 0x6b4a1e, 0x5c8a1a, 0xd9669a,
	}
	if t.isDark() {
		colours = [...]uint32{
			0x4f83f0, 0xe0454f, 0xecd463, 0xe4e7ee, 0x3fb5a2, 0xa779cf, 0x858b97, 0xa87a42, 0x86b83f, 0xf0a3c4,
		}
	}
	return rgb(colours[index%len(colours)])
}

// ClassShape is that of a class's points. Where colour does not help, they are more, and the first differ most.
func (t Theme) ClassShape(index int) Shape {
	shapes := []Shape{Disc, Square, Triangle, Diamond, TriangleDown}
	if t.Patterned {
		shapes = []Shape{Disc, Cross, Triangle, Square, Plus, Diamond, TriangleDown, Star, TriangleLeft, TriangleRight}
	}
	return shapes[index%len(shapes)]
}

// ClassFill is the ground on which a class wins, with a sureness from 0 to 1.
func (t Theme) ClassFill(index int, sureness float32) Fill {
	doubtful, sure := float32(0.05), float32(0.32)
	all := patterns()
	index %= len(all)
	switch {
	case t.Patterned && index == 0: // whose dots would be taken for its points
		doubtful, sure = 0, 0
	case t.Patterned:
		doubtful, sure = 0.08, 0.13
	}
	return Fill{Mix(t.Background, t.Class(index), doubtful+(sure-doubtful)*sureness), all[index]}
}

// ClassLine is the style of a class's curve.
func (t Theme) ClassLine(index int) Style {
	s := Style{Line: t.Class(index)}
	if t.Patterned {
		s.Dashes = t.Path(index).Dashes
	}
	return s
}

// ValuePattern is that in which a patterned theme draws [Theme.Output] and [Theme.Activation]: dots that grow.
func ValuePattern() halftone.Pattern { return halftone.Pattern{Angle: 45, Kind: halftone.Dots} }

// Output is the colour of a regression's value, from the first class's at 0 through a neutral one to the second's at 1.
func (t Theme) Output(level float32) color.NRGBA {
	const strongest = 0.82 // so that points and lines stand out
	if t.Patterned {
		return t.Activation(level)
	}
	if level < 0.5 {
		return Mix(t.Floor, t.Class(0), strongest*min(1-2*level, 1))
	}
	return Mix(t.Floor, t.Class(1), strongest*min(2*level-1, 1))
}

// Activation is the colour of a hidden unit's value, from 0 to 1. It has no class's hue, since a unit has no class.
func (t Theme) Activation(level float32) color.NRGBA {
	full := rgb(0x3a4560)
	if t.isDark() {
		full = rgb(0xc5cee2)
	} else if t.Patterned {
		full = grey(0x50)
	}
	return Mix(t.Floor, full, min(max(level, 0), 1))
}

func (t Theme) isDark() bool { return t.Background.G < t.Ink.G }
