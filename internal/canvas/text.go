package canvas

import (
	"image/color"
	"math"
	"strings"
	"unicode"
	"unsafe"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"codeberg.org/go-fonts/stix/stix2mathregular"
	"codeberg.org/go-fonts/stix/stix2textitalic"
	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/teach/notation"
)

// Face is a typeface.
type Face int

// Sans and Bold are for words, Roman and Italic for mathematics.
const (
	Sans Face = iota
	Bold
	Roman
	Italic
	faceCount
)

// face has its font's measures in ems. ImGui sizes a font by ascent plus descent.
type face struct {
	font            *imgui.Font
	ascent, descent float32
}

func (c *Canvas) loadFaces(atlas *imgui.FontAtlas) {
	// Each file after the first supplies the characters that those before it lack.
	load := func(files ...[]byte) (font *imgui.Font) {
		if c.Fonts.extra != nil {
			files = append(files, c.Fonts.extra)
		}
		for i, file := range files {
			font = addFont(atlas, file, i > 0)
		}
		return font
	}
	c.faces = [faceCount]face{
		Sans:   {load(dejavusans.TTF), 0.928, 0.236},
		Bold:   {load(dejavusansbold.TTF, dejavusans.TTF), 0.928, 0.236},
		Roman:  {load(stix2mathregular.TTF, dejavusans.TTF), 0.762, 0.238},
		Italic: {load(stix2textitalic.TTF, dejavusans.TTF), 0.762, 0.238},
	}
}

// Font is a face at a size, in pixels to the em.
type Font struct {
	Face Face
	Size float32
}

// CapHeight is about the height of a capital or a digit.
func (f Font) CapHeight() float32 {
	if f.Face >= Roman {
		return 0.65 * f.Size
	}
	return 0.73 * f.Size
}

// Leading is the distance between the baselines of a paragraph.
func (f Font) Leading() float32 { return 1.35 * f.Size }

// largestLine bounds the glyphs in the atlas, and so its memory. Larger text is stretched.
const largestLine = 256

func (c *Canvas) exactHeight(f Font) float32 {
	if !(f.Size > 0) { // as in a picture of one pixel
		return 0
	}
	return f.Size * (c.faces[f.Face].ascent + c.faces[f.Face].descent)
}

// lineHeight is whole, because ImGui would blur its glyphs at any other size.
func (c *Canvas) lineHeight(f Font) float32 {
	return mgl32.Clamp(round(c.exactHeight(f)), 1, largestLine)
}

// Width is the length of one line of text. It is in exact proportion to the font's size, so that lines break alike in pictures of all sizes.
func (c *Canvas) Width(f Font, text string) float32 {
	return c.faces[f.Face].font.CalcTextSizeA(largestLine, math.MaxFloat32, 0, text).X * c.exactHeight(f) / largestLine
}

// Text draws one line, starting at a point on its baseline. No character has a special meaning.
func (c *Canvas) Text(f Font, at mgl32.Vec2, paint color.NRGBA, text string) {
	if text == "" {
		return
	}
	face, height := c.faces[f.Face], c.lineHeight(f)
	ascent := float32(math.Ceil(float64(height * face.ascent / (face.ascent + face.descent))))
	start, stretch := mgl32.Vec2{float32(math.Floor(float64(at[0]))), round(at[1])}, mgl32.Vec2{c.exactHeight(f) / height, max(c.exactHeight(f)/largestLine, 1)}
	c.Fonts.note(f.Face, face.font, text)
	first := len(c.vertices())
	c.list.AddTextFontPtr(face.font, height, imgui.NewVec2(start[0], start[1]-ascent), packed(paint), text)
	// ImGui sets text on whole pixels and at a whole size, which would space a formula's pieces unevenly.
	for i, added := 0, c.vertices()[first:]; i < len(added); i++ {
		added[i].at = mgl32.Vec2{at[0] + (added[i].at[0]-start[0])*stretch[0], start[1] + (added[i].at[1]-start[1])*stretch[1]}
	}
	if atlas := c.atlas.TexData(); atlas.Status() == imgui.TextureStatusWantCreate {
		c.newAtlases = append(c.newAtlases, atlas)
	}
	if c.OnText != nil {
		c.OnText(text, XYWH(at[0], at[1]-f.CapHeight(), c.Width(f, text), f.CapHeight()))
	}
}

// vertex is laid out as ImDrawVert is.
type vertex struct {
	at    mgl32.Vec2
	_     [8]byte
	paint uint32
}

func (c *Canvas) vertices() []vertex {
	buffer := c.list.VtxBuffer()
	return unsafe.Slice((*vertex)(unsafe.Pointer(buffer.Data.CData)), buffer.Size)
}

// Alignments for [Canvas.Label].
const (
	Left   = 0
	Centre = 0.5
	Right  = 1
)

// Label draws one line with its capitals centred on a point's height, and aligned to the point.
func (c *Canvas) Label(f Font, at mgl32.Vec2, align float32, paint color.NRGBA, text string) {
	c.Text(f, mgl32.Vec2{at[0] - align*c.Width(f, text), at[1] + f.CapHeight()/2}, paint, text)
}

// Wrap breaks text at spaces into lines no wider than width. A longer word is broken too.
func (c *Canvas) Wrap(f Font, text string, width float32) (lines []string) {
	for word := range strings.SplitSeq(text, " ") {
		if last := len(lines) - 1; last >= 0 && c.Width(f, lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else if strings.ContainsFunc(word, unspaced) {
			lines = append(lines, "")
			for _, char := range word {
				if last = len(lines) - 1; lines[last] != "" && !unicode.IsPunct(char) && c.Width(f, lines[last]+string(char)) > width {
					lines = append(lines, "")
				}
				lines[len(lines)-1] += string(char)
			}
		} else if word != "" {
			lines = append(lines, c.breakWord(f, word, width)...)
		}
	}
	return lines
}

// unspaced is true of the scripts whose lines may break anywhere.
func unspaced(char rune) bool {
	return unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// Balance is [Canvas.Wrap], but evens out two lines so that no word is left alone.
func (c *Canvas) Balance(f Font, text string, width float32) []string {
	lines := c.Wrap(f, text, width)
	if len(lines) == 2 {
		if even := c.Wrap(f, text, min(width, 0.62*c.Width(f, text))); len(even) == 2 && strings.Join(even, " ") == strings.Join(lines, " ") {
			return even
		}
	}
	return lines
}

// Shorten ends text with an ellipsis if it is wider than width.
func (c *Canvas) Shorten(f Font, text string, width float32) string {
	for runes := []rune(text); len(runes) > 1 && c.Width(f, text) > width; {
		runes = runes[:len(runes)-1]
		text = string(runes) + "…"
	}
	return text
}

// Fitting is text, or if that is wider than width, its value in as many digits as fit, from five down.
func (c *Canvas) Fitting(f Font, text string, value float64, width float32) string {
	for digits := 5; digits > 0 && c.Width(f, text) > width; digits-- {
		text = notation.Significant(value, digits)
	}
	return text
}

// Paragraph draws lines from the top of area, and takes their room off it.
func (c *Canvas) Paragraph(f Font, area *Rect, paint color.NRGBA, lines []string) {
	for _, line := range lines {
		strip := area.CutTop(f.Leading())
		c.Label(f, mgl32.Vec2{strip.Min[0], strip.Centre()[1]}, Left, paint, line)
	}
}
