package export

import (
	"context"
	"image"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"errorscape/internal/export/tables"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
	"errorscape/internal/teach/handout"
)

// Format declares one kind of output file. The commands' checks, help and completion, and the window's Export page,
// are all made from its entry in [Formats].
type Format struct {
	Name, Extension string
	// Tip is for the Export page. A format for pictures also has the article of its name, for messages.
	Article, Tip string

	// A format holds whatever it has a writer for.
	//
	// Prepare is the writer of pictures. It runs before anything is drawn, so that a missing tool is reported at once.
	Prepare      func(context.Context) (NewEncoder, error)
	WriteGrid    func(io.Writer, tables.Grid) error
	WritePaths   func(io.Writer, *plot.Landscape) error
	WriteHandout func(handout.Handout, io.Writer) error

	// Size is that of a picture whose scene has none. A scene's own is reduced to SceneSizeLimit, unless that is zero.
	Size, SceneSizeLimit image.Point
	// Movie says that one file holds all the frames. Deck says that one file can hold slides, as its pages.
	// Otherwise each picture is a file.
	Movie, Deck bool
	// Interactive says that the file is a program with the whole scene, and so is never one of several.
	Interactive bool
	// FPS is the default frame rate. MaxFPS is 0 if players keep to any.
	FPS, MaxFPS int
	EvenSides   bool
	// Transparency says that the format has an alpha channel, and HoldsScene that a file opens again as its scene.
	Transparency, HoldsScene bool
	// Numbered is set, by [FormatOf] and [Subject.Formats], where a format that is no movie takes several pictures.
	Numbered bool

	// NamesAxes and HoldsPaths say what a grid's file has besides its heights.
	NamesAxes, HoldsPaths bool
	// RawNumbers marks a handout for programs, which is neither rounded nor a question sheet.
	RawNumbers bool
	// Paged marks a handout on paper of some size, EmbedsFonts one that draws words itself, and Binary one that a
	// terminal cannot show.
	Paged, EmbedsFonts, Binary bool
}

// Formats lists those that hold some content. The first is the usual one.
func Formats(content Content) []Format {
	return slices.DeleteFunc(allFormats(), func(f Format) bool { return !f.holds(content) })
}

func csvFormat() Format {
	return Format{
		Name: "CSV", Extension: ".csv", Tip: "For a spreadsheet",
		WriteGrid: tables.GridCSV, WritePaths: tables.PathsCSV,
	}
}

func pngFormat() Format {
	return Format{
		Name: "PNG", Extension: ".png", Article: "a", Tip: "One picture",
		Prepare: ready(newPNGEncoder),
		Size:    image.Pt(1920, 1080), FPS: 30, Transparency: true, HoldsScene: true,
	}
}

// Content is what a command writes.
type Content int

// The kinds of content.
const (
	Pictures Content = iota
	Grids
	Paths
	Handouts
)

func (f Format) holds(content Content) bool {
	switch content {
	case Pictures:
		return f.Prepare != nil
	case Grids:
		return f.WriteGrid != nil
	case Paths:
		return f.WritePaths != nil
	default:
		return f.WriteHandout != nil
	}
}

// FormatOf chooses among formats by a path's extension. A counter in a picture's name, such as %04d, numbers it.
func FormatOf(path string, among []Format) (Format, bool) {
	for _, f := range among {
		if strings.EqualFold(filepath.Ext(path), f.Extension) {
			f.Numbered = f.holds(Pictures) && !f.Movie && !f.Interactive &&
				findCounter(filepath.Base(path)) != nil
			return f, true
		}
	}
	return Format{}, false
}

// HasFrames reports whether the format takes more than one picture.
func (f Format) HasFrames() bool { return f.Movie || f.Numbered }

// Noun names a format for pictures in a sentence, as in "an MP4".
func (f Format) Noun() string { return f.Article + " " + f.Name }

// Nouns names the formats for pictures that have some property, as in "an MP4 or a GIF".
func Nouns(having func(Format) bool) string {
	var nouns []string
	for _, f := range Formats(Pictures) {
		if having(f) {
			nouns = append(nouns, f.Noun())
		}
	}
	return scene.Listed(nouns, "or")
}
