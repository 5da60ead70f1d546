package canvas

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Fonts is the built-in typefaces, and what has been asked of them in vain. Several canvases may share it.
type Fonts struct {
	// extra is a font file for the characters that they lack, or nil.
	extra []byte
	seen  [faceCount]map[rune]bool
	// lacking and unshaped are yet to be reported.
	lacking  []rune
	unshaped []string
}

// NewFonts takes a TrueType or OpenType file, or nil.
func NewFonts(extra []byte) (*Fonts, error) {
	if extra != nil {
		if err := checkFont(extra); err != nil {
			return nil, fmt.Errorf("this is no .ttf, .otf or .ttc font with outlines (%w)", err)
		}
	}
	return &Fonts{extra: extra, seen: [faceCount]map[rune]bool{{}, {}, {}, {}}}, nil
}

// checkFont spares ImGui a file on which it would end the program.
func checkFont(file []byte) (err error) {
	collection, err := sfnt.ParseCollection(file)
	if err != nil {
		return err
	}
	font, err := collection.Font(0)
	if err == nil {
		_, err = font.LoadGlyph(nil, sfnt.GlyphIndex(font.NumGlyphs()-1), fixed.I(12), nil)
	}
	if err != nil {
		return err
	}
	// ImGui's own reader takes fewer kinds of file, and asserts that it has been given one of those.
	context := imgui.CreateContext()
	defer func() {
		if recover() != nil {
			err = errors.New("it may be a font of symbols")
		}
	}()
	addFont(imgui.CurrentIO().Fonts(), file, false)
	imgui.DestroyContextV(context)
	return nil
}

func addFont(atlas *imgui.FontAtlas, file []byte, merged bool) *imgui.Font {
	config := imgui.NewFontConfig()
	defer config.Destroy()
	config.SetFontDataOwnedByAtlas(false) // it is embedded or kept in Fonts, and Go does not move it
	config.SetMergeMode(merged)
	return atlas.AddFontFromMemoryTTFV(uintptr(unsafe.Pointer(&file[0])), int32(len(file)), 0, config, nil)
}

// note takes in text that a font is to draw.
func (f *Fonts) note(face Face, font *imgui.Font, text string) {
	for _, char := range text {
		if char < utf8.RuneSelf || f.seen[face][char] {
			continue
		}
		if f.seen[face][char] = true; !font.IsGlyphInFont(imgui.Wchar(char)) && !slices.Contains(f.lacking, char) {
			f.lacking = append(f.lacking, char)
		}
		for _, script := range strings.Fields("Arabic Hebrew Devanagari Bengali Gujarati Gurmukhi Kannada Malayalam Tamil Telugu Khmer") {
			if unicode.Is(unicode.Scripts[script], char) && !slices.Contains(f.unshaped, script) {
				f.unshaped = append(f.unshaped, script)
			}
		}
	}
}

// Complaint is what to tell the user of the text that has been drawn wrongly since the last call.
func (f *Fonts) Complaint() (note string, found bool) {
	var notes []string
	if f.lacking != nil {
		notes = append(notes, fmt.Sprintf("The fonts lack %.40q; give one that has those with --font FILE.", string(f.lacking)))
	}
	if f.unshaped != nil {
		notes = append(notes, strings.Join(f.unshaped, " and ")+" text is drawn letter by letter from left to right, which is not how it is written.")
	}
	f.lacking, f.unshaped = nil, nil
	return strings.Join(notes, " "), notes != nil
}
