package theme

import (
	"image/color"
	"slices"
)

// Map is a colour map that runs evenly from dark to light.
type Map struct {
	Name  string
	stops []uint32
}

// Maps lists the colour maps, the default first. Viridis, magma and plasma are by Stéfan van der Walt, Nathaniel Smith
// and Eric Firing (CC0), and cividis is by Jamie Nuñez, Christopher Anderton and Ryan Renslow.
func Maps() []Map {
	return []Map{
		{"viridis", []uint32{
			0x440154, 0x470d60, 0x48186a, 0x482374, 0x472d7b, 0x453681, 0x424086, 0x3f4989, 0x3b528b,
			0x375a8d, 0x33638d, 0x2f6a8e, 0x2c728e, 0x297a8e, 0x26818e, 0x23898e, 0x21908c, 0x1f988b,
			0x1f9f88, 0x21a685, 0x28ae80, 0x31b57b, 0x3ebc74, 0x4cc26c, 0x5dc963, 0x6ece58, 0x82d34c,
			0x96d83f, 0xabdc32, 0xc0df24, 0xd5e21a, 0xeae51a, 0xfde725,
		}},
		{"magma", []uint32{
			0x000004, 0x030311, 0x0a0822, 0x130d33, 0x1d1146, 0x28115a, 0x36106a, 0x430f76, 0x50127c,
			0x5d177f, 0x691c81, 0x762181, 0x822681, 0x8f2a81, 0x9c2e7f, 0xa9327d, 0xb63779, 0xc33b75,
			0xcf4170, 0xdb486a, 0xe65163, 0xee5c5e, 0xf5695c, 0xf9785d, 0xfb8761, 0xfd9668, 0xfea571,
			0xfeb47b, 0xfec387, 0xfed194, 0xfde0a2, 0xfceeb0, 0xfcfdbf,
		}},
		{"plasma", []uint32{
			0x0d0887, 0x220690, 0x310596, 0x3f049c, 0x4c02a1, 0x5901a5, 0x6600a7, 0x7201a8, 0x7e03a8,
			0x8909a6, 0x9511a2, 0x9f1a9c, 0xa92396, 0xb22c8e, 0xbb3587, 0xc33e80, 0xcb4778, 0xd25071,
			0xd9596a, 0xe06263, 0xe66c5c, 0xeb7555, 0xf07f4f, 0xf48a48, 0xf89441, 0xfb9f3a, 0xfdab33,
			0xfeb72d, 0xfdc328, 0xfcd025, 0xf9dd25, 0xf5eb27, 0xf0f921,
		}},
		{"cividis", []uint32{
			0x00224e, 0x00285b, 0x002e6a, 0x043371, 0x1a386f, 0x273e6e, 0x32436d, 0x3b496c, 0x434e6c,
			0x4b546c, 0x52596d, 0x5a5f6e, 0x61656f, 0x686a71, 0x6f7073, 0x757676, 0x7c7b78, 0x848179,
			0x8b8778, 0x938d78, 0x9b9376, 0xa39a75, 0xaba072, 0xb3a670, 0xbbad6c, 0xc3b469, 0xccba64,
			0xd4c15f, 0xddc958, 0xe6d051, 0xefd748, 0xf8df3c, 0xfee838,
		}},
		{"grey", []uint32{0x2b2e35, 0x565a62, 0x858991, 0xb7bac1, 0xeceef2}},
	}
}

// MapNames lists the names of the colour maps.
func MapNames() (names []string) {
	for _, m := range Maps() {
		names = append(names, m.Name)
	}
	return names
}

// MapNamed is the colour map of a name, or else the default.
func MapNamed(name string) Map { return Maps()[max(slices.Index(MapNames(), name), 0)] }

// Heights is the colour map that the theme draws for a name. It is all white where contours alone tell the heights.
func (t Theme) Heights(name string) Map {
	if t.Patterned {
		return Map{"white", []uint32{0xffffff, 0xffffff}}
	}
	return MapNamed(name)
}

// At is the colour of a level from 0 to 1.
func (m Map) At(level float32) color.NRGBA {
	at := min(max(level, 0), 1) * float32(len(m.stops)-1)
	below := min(int(at), len(m.stops)-2)
	return Mix(rgb(m.stops[below]), rgb(m.stops[below+1]), at-float32(below))
}

// InkAt is the colour for words and lines at a level. It is dark above the level given, and on a map that is all white.
func (m Map) InkAt(level, darkAbove float32) color.NRGBA {
	if level > darkAbove || m.At(0) == Highlight() {
		return PathOutline()
	}
	return Highlight()
}
