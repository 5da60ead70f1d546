package scene

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

func contentSettings() []Setting {
	const addsWords = "adds words to the picture"
	return []Setting{{
		Key: "title", Flag: "title", Help: "the title; an empty one hides a picture's",
		value: shownText(func(s *Scene) *string { return &s.Title },
			func(s *Scene, text string) { *s = s.WithTitle(text) }),
		Effect: Acting(InPictures|InCycle, "sets the title", NeedTitle),
	}, {
		Key: "picture.caption", Flag: "caption", Help: "a line or two under the plot",
		value: shownText(func(s *Scene) *string { return &s.Picture.Caption },
			func(s *Scene, text string) { s.Picture.Caption = text }),
		Effect: Acting(InPictures, addsWords, NeedOneView),
	},
		axisLabel("x", func(s *Scene) *string { return &s.Surface.X.Label }),
		axisLabel("y", func(s *Scene) *string { return &s.Surface.Y.Label }),
		axisLabel("z", func(s *Scene) *string { return &s.Surface.Z.Label }),
		{
			Key: "picture.labels", Flag: "label",
			Help:   "name a place on the surface, in place of the scene's labels; repeatable",
			value:  accumulated("TEXT@X,Y", func(s *Scene) *[]Label { return &s.Picture.Labels }, addLabel),
			Effect: Acting(InPictures, addsWords, NeedOneView, NeedPlot),
		}, {
			Key: "picture.hide", Flag: "hide", Help: "leave out any of " + strings.Join(Parts(), ", "),
			value:  partList(false),
			Look:   true,
			Effect: Styling(NeedPlot, NeedParts, NeedCurveParts),
		}, {
			Key: "picture.hide", Flag: "show", Help: "bring back parts that the source hides",
			value:  partList(true),
			Effect: Styling(NeedPlot, NeedParts, NeedCurveParts),
		},
		levelsSetting(),
		{
			Key: "picture.embed", Flag: "embed",
			Help:   "how much of its scene a PNG, PDF or SVG holds: shown, for only what draws it again; all; or none",
			value:  optionalChoice(func(s *Scene) *string { return &s.Picture.Embed }, Embeds()...),
			Look:   true,
			Effect: Acting(InWindow|InRender, "says how much of its scene a picture holds", NeedEmbedding),
			Control: Control{Page: PageExport, Rank: 1, Widget: Buttons, Label: "The file holds", Options: []Option{
				{EmbedShown, "Shown", "Only what it takes to draw the picture again"},
				{EmbedAll, "All", "The whole scene, with its tour and all that is hidden"},
				{EmbedNone, "None", "No scene, so it can't be opened again"},
			}},
		}, {
			Key: "picture.along", Flag: "along",
			Help: "draw the section through the selected ball along this axis, as a curve",
			value: optionalChoice(func(s *Scene) *string { return &s.Picture.Along }, AlongNone, AlongX, AlongY).
				spelled("x|y|none"),
			Effect: Acting(InPictures, "draws a section of the surface", NeedOneView, NeedSection),
			Control: Control{Page: PageSurface, Rank: 6, Widget: Buttons, Label: "Along", Options: []Option{
				{AlongNone, "Off", "The whole surface"},
				{AlongX, "x", "The section through the selected ball along x, as a curve"},
				{AlongY, "y", "The section through the selected ball along y, as a curve"},
			}},
		}, {
			Key: "picture.field", Flag: "field", Help: "show the gradient as arrows all over the surface",
			value:    onOff(func(s *Scene) *bool { return &s.Picture.Field }),
			Effect:   Styling(NeedPlot, NeedSurface),
			Control:  Control{Page: PageSurface, Rank: 3, Label: "Field", Tip: "The gradient all over the surface"},
			Shortcut: Shortcut{Key: 'G', Section: "Surface", Help: "Gradient field"},
		}, {
			Key: "picture.basins", Flag: "basins",
			Help:     "colour each point by the minimum to which a path from there leads",
			value:    onOff(func(s *Scene) *bool { return &s.Picture.Basins }),
			Effect:   Styling(NeedPlot, NeedSurface),
			Control:  Control{Page: PageSurface, Rank: 4, Label: "Basins", Tip: "Where does each start end?"},
			Shortcut: Shortcut{Key: 'K', Section: "Surface", Help: "Basins"},
		}, {
			Key: "picture.arrows", Flag: "arrows",
			Help: "show the gradient, the momentum and the step at the selected ball",
			value: optionalOnOff(func(s *Scene) **bool { return &s.Picture.Arrows },
				func(s *Scene) bool { return s.Picture.HasArrows() }),
			Effect: Styling(NeedBall, NeedSurface),
			Control: Control{
				Page: PageSurface, Rank: 5, Label: "Arrows", Tip: "Gradient, momentum and step at the selected ball",
			},
			Shortcut: Shortcut{Key: 'U', Section: "Paths", Help: "Arrows at the selected ball"},
		},
	}
}

func axisLabel(letter string, of field[string]) Setting {
	return Setting{
		Key: "surface." + letter + ".label", Flag: letter + "-label", Help: "the name of the " + letter + " axis",
		value:  shownText(of, func(s *Scene, text string) { *of(s) = text }),
		Effect: Acting(InPictures|InGrid, "names an axis", NeedAxisName),
	}
}

// addLabel reads TEXT@X,Y. The first label replaces the scene's own.
func addLabel(s *Scene, index int, text string) error {
	const form = "TEXT@X,Y, such as saddle@0,0, or TEXT@X on a curve"
	split := strings.LastIndex(text, "@")
	if split < 1 {
		return errors.New("expected " + form)
	}
	point, err := ParsePlace(text[split+1:], form)
	if err := cmp.Or(err, checkTyped(text[:split])); err != nil {
		return err
	}
	label := Label{Text: strings.TrimSpace(text[:split]), At: point}
	*s = s.Owning(label.Text)
	s.Picture.Labels = append(slices.Clone(s.Picture.Labels[:index]), label)
	return nil
}

// SplitParts reads the argument of --hide or --show.
func SplitParts(text string) []string {
	parts := strings.Split(strings.ToLower(text), ",")
	for i, part := range parts {
		parts[i] = strings.TrimSpace(part)
	}
	return parts
}

// partList is a list of [Parts] to show or to hide.
func partList(shown bool) value {
	hidden := func(s *Scene) *[]string { return &s.Picture.Hide }
	v := accumulated("PARTS", hidden, func(s *Scene, _ int, text string) error {
		given := SplitParts(text)
		for _, part := range given {
			s.Picture = s.Picture.Showing(part, shown)
		}
		return checkParts(given)
	})
	v.choices = Parts()
	v.check = func(s *Scene) error { return checkParts(s.Picture.Hide) }
	v.fold = func(s *Scene) {
		for i, part := range s.Picture.Hide {
			s.Picture.Hide[i] = strings.ToLower(part)
		}
	}
	return v
}

func checkParts(parts []string) error {
	for _, part := range parts {
		if err := CheckChoice(part, Parts()...); err != nil {
			return err
		}
	}
	return nil
}
