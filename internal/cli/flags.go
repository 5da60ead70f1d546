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
		d.withPixels(settings(scene.GroupStyle)), []flag{d.fontFlag()},
		settings(scene.GroupContent),
	)
}

// drawingFlags say how a scene is drawn on this machine and for this output, and so are no part of the scene.
type drawingFlags struct {
	backend source.Backend
	// size is zero unless it was given in pixels.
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

// withPixels has --size, which is among some flags, keep a size that is given in pixels.
func (d *drawingFlags) withPixels(flags []flag) []flag {
	size := &flags[slices.IndexFunc(flags, func(f flag) bool { return f.name == "size" })]
	size.help += " (" + defaultSizes() + ")"
	size.choices = []string{"1280x720", "1920x1080", "3840x2160", "8cmx6cm", "3.25inx2.5in", "6.75inx2.5in"}
	check := size.parse
	size.parse = func(text string) error {
		d.size, _ = scene.ParsePixels(text)
		return check(text)
	}
	return flags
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
		in: scene.InPictures | scene.InCycle, does: "adds to the fonts", needs: []need{needsFonts},
		parse: func(path string) error {
			file, err := datafile.ReadWhole(path, maxBytes)
			if err != nil {
				return err
			}
			d.withExtraFont, err = draw.NewFonts(file)
			return err
		},
	}
}
