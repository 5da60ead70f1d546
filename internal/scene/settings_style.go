package scene

import (
	"fmt"
	"strings"

	"errorscape/internal/draw/theme"
)

func styleSettings() []Setting {
	colourMaps := theme.MapNames()
	themes := []Option{
		{ThemeLight, "Light", "Colours on white"},
		{ThemeDark, "Dark", "Colours on a dark ground"},
		{ThemePrint, "Print", "Black on white, with dashes and hatching in place of colours"},
	}
	return []Setting{{
		Key: "picture.theme", Flag: "theme", Help: "light, dark, or print for black on white",
		value:   choice(func(s *Scene) *string { return &s.Picture.Theme }, valuesOf(themes)...),
		Default: ThemeLight, Look: true,
		Effect:   Styling(),
		Control:  Control{Page: PageLook, Rank: 9, Widget: Buttons, Label: "Theme", Options: themes},
		Shortcut: Shortcut{Key: 'N', Section: "Picture", Help: "Light or dark theme", Among: 2},
	}, {
		Key: "picture.colours", Flag: "colours", Help: "the colour map: " + strings.Join(colourMaps, ", "),
		value:   choice(func(s *Scene) *string { return &s.Picture.Colours }, colourMaps...),
		Default: colourMaps[0], Look: true,
		Effect:  Styling(NeedColourMap, NeedSurface),
		Control: Control{Page: PageSurface, Rank: 1, Widget: Menu, Tip: "Choose the colours"},
	}, {
		Key: "picture.transparent", Flag: "transparent",
		Help:    "leave the ground of a PNG, PDF or SVG clear; for a dark slide add --theme dark",
		value:   onOff(func(s *Scene) *bool { return &s.Picture.Transparent }),
		Look:    true,
		Effect:  Styling(NeedTransparency),
		Control: Control{Page: PageExport, Rank: 2, Label: "Transparent", Tip: "No ground, for a slide of any colour"},
	}, {
		Key: "picture.text_size", Flag: "text-size",
		Help:   fmt.Sprintf("smaller or larger text, from %v to %v", SmallestText, LargestText),
		value:  factor(func(s *Scene) *float64 { return &s.Picture.TextSize }, SmallestText, LargestText),
		Look:   true,
		Effect: Styling(NeedPixels),
	}}
}
