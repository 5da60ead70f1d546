package draw

import (
	"fmt"

	"codeberg.org/go-fonts/dejavu/dejavusans"

	"errorscape/internal/draw/typeface"
)

// FontFiles is the fonts beside DejaVu Sans, which is always built in and stands behind them.
type FontFiles struct {
	Bold, Roman, Italic []byte
	// Extra is the user's, for what the others lack. It may be nil.
	Extra []byte
}

// BuiltinFonts has DejaVu Sans for words and STIX Two for mathematics.
func BuiltinFonts() *Fonts { return newFonts(builtinFiles(), nil) }

// NewFonts adds a TrueType or OpenType file, unless it is nil, for what the built-in fonts lack.
func NewFonts(extra []byte) (*Fonts, error) {
	files := builtinFiles()
	files.Extra = extra
	return files.Open()
}

// Open checks only the user's font.
func (files FontFiles) Open() (*Fonts, error) {
	if files.Extra == nil {
		return newFonts(files, nil), nil
	}
	parsed, err := typeface.Parse(files.Extra)
	if err != nil {
		return nil, fmt.Errorf("this is no .ttf, .otf or .ttc font with outlines (%w)", err)
	}
	return newFonts(files, parsed), nil
}

func newFonts(files FontFiles, extra *typeface.Typeface) *Fonts {
	sans := typeface.MustParse(dejavusans.TTF)
	builtin := [faceCount][]*typeface.Typeface{
		Sans:   {sans},
		Bold:   {typeface.MustParse(files.Bold), sans},
		Roman:  {typeface.MustParse(files.Roman), sans},
		Italic: {typeface.MustParse(files.Italic), sans},
	}
	f := &Fonts{cache: map[lineKey]shapedLine{}, missing: map[rune]bool{}}
	for face := range faceCount {
		f.families[face] = family{face: face, builtin: builtin[face], extra: extra}
	}
	return f
}

// Typefaces returns the one that a face prefers, and the user's, which may be nil.
func (f *Fonts) Typefaces(face Face) (own, extra *typeface.Typeface) {
	return f.families[face].builtin[0], f.families[face].extra
}
