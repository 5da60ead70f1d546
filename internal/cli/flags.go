package cli

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"errorscape/internal/draw"
	"errorscape/internal/export"
	"errorscape/internal/files/datafile"
	"errorscape/internal/scene"
	"errorscape/internal/source"
)

// sourceFlags lists the flags of the commands that take a SOURCE, in the order of their help.
func sourceFlags(o *overrides, d *drawingFlags, command scene.Commands) []flag {
	settings := func(group scene.Group) (flags []flag) {
		for _, setting := range o.settings {
			if setting.Group == group {
				flags = append(flags, settingFlag(setting, command))
			}
		}
		return flags
	}
	return slices.Concat(
		o.surfaceFlags(), settings(scene.GroupSurface), []flag{d.backendFlag()},
		o.files.flags(settings(scene.GroupModel)),
		o.paths.startFlags(command), settings(scene.GroupTraining), o.paths.hyperparameterFlags(command),
		[]flag{o.viewFlag()}, settings(scene.GroupCamera), []flag{o.stopFlag()},
		settings(scene.GroupMoment),
		[]flag{d.sizeFlag()}, settings(scene.GroupStyle), []flag{d.fontFlag()},
		settings(scene.GroupContent),
	)
}

// drawingFlags say how a scene is drawn on this machine and for this output, and so are no part of the scene.
type drawingFlags struct {
	backend source.Backend
	// size is zero unless it was given.
	size image.Point
	// withExtraFont is nil unless --font was given.
	withExtraFont *draw.Fonts
}

// loadFonts returns the built-in fonts, with any of the user's.
func (d *drawingFlags) loadFonts() *draw.Fonts {
	if d.withExtraFont != nil {
		return d.withExtraFont
	}
	return draw.BuiltinFonts()
}

func (d *drawingFlags) backendFlag() flag {
	names := []string{string(source.Auto), string(source.Compute), string(source.Fragment), string(source.CPU)}
	return flag{
		name: "backend", form: "NAME", preset: string(source.Auto), choices: names,
		help: "what computes the heights: " + scene.Listed(names, "or"),
		in:   scene.InPictures | scene.InGrid, does: "chooses what computes the surface",
		needs: []need{needsHeights, needsComputedHeights},
		parse: func(text string) error {
			d.backend = source.Backend(strings.ToLower(text))
			return scene.CheckChoice(string(d.backend), names...)
		},
	}
}

func (d *drawingFlags) sizeFlag() flag {
	return flag{
		name: "size", form: "WxH", choices: []string{"1280x720", "1920x1080", "3840x2160"},
		help: "the size in pixels (" + defaultSizes() + ")",
		parse: func(text string) error {
			sides := scene.ParseWholeNumbers(text)
			if scene.CheckSize(sides) != nil {
				return fmt.Errorf("expected WxH, such as 1920x1080, with each side from 1 to %d", scene.MaxSide)
			}
			d.size = image.Pt(sides[0], sides[1])
			return nil
		},
	}.withEffect(scene.Styling())
}

// defaultSizes gives the usual size of a picture, and those that differ from it.
func defaultSizes() string {
	spell := func(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }
	formats := export.Formats(export.Pictures)
	usual := formats[0].Size
	sizes := []string{"a picture has " + spell(usual)}
	for _, format := range formats {
		if format.Size != usual {
			sizes = append(sizes, format.Noun()+" "+spell(format.Size))
		}
	}
	return scene.Listed(append(sizes, "the window "+spell(usualWindowSize())), "and")
}

func (d *drawingFlags) fontFlag() flag {
	const maxBytes = 100 << 20
	return flag{
		name: "font", form: "FILE", help: "a .ttf, .otf or .ttc for the characters that the built-in fonts lack",
		parse: func(path string) error {
			file, err := datafile.ReadWhole(path, maxBytes)
			if err != nil {
				return err
			}
			d.withExtraFont, err = draw.NewFonts(file)
			return err
		},
	}.withEffect(scene.Styling())
}
