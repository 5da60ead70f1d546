//go:build !js

package vector

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"
	"golang.org/x/image/font/sfnt"

	"errorscape/internal/draw/typeface"
	"errorscape/internal/export/vector/subset"
)

// pdfFonts is those that a document has used so far, in order.
type pdfFonts struct {
	file *pdfFile
	used []*pdfFont
}

// pdfFont gives a code, from 1 up, to each glyph with the text that it stands for.
type pdfFont struct {
	typeface *typeface.Typeface
	ref      types.IndirectRef
	codes    map[meaning]int
	meanings []meaning
}

type meaning struct {
	glyph typeface.GlyphID
	text  string
}

func (f *pdfFonts) of(t *typeface.Typeface) *pdfFont {
	for _, font := range f.used {
		if font.typeface == t {
			return font
		}
	}
	font := &pdfFont{typeface: t, ref: f.file.reserve(), codes: map[meaning]int{}}
	f.used = append(f.used, font)
	return font
}

func (f *pdfFont) code(glyph typeface.GlyphID, text string) int {
	key := meaning{glyph, text}
	if f.codes[key] == 0 {
		f.meanings = append(f.meanings, key)
		f.codes[key] = len(f.meanings)
	}
	return f.codes[key]
}

// embed writes them all, once no more text is to come.
func (f *pdfFonts) embed() {
	for _, font := range f.used {
		font.embed(f.file)
	}
}

// unitsPerEm is PDF's unit for the measures of a font.
const unitsPerEm = 1000

func (f *pdfFont) embed(file *pdfFile) {
	var glyphs []typeface.GlyphID
	var widths []float32
	for _, m := range f.meanings {
		glyphs = append(glyphs, m.glyph)
		widths = append(widths, unitsPerEm*f.typeface.Advance(m.glyph))
	}
	program := subset.Renumbered(f.typeface, glyphs, nil)
	name := f.name(program)
	const symbolic, capHeight, stemWidth = 4, 700, 80
	const ascent, descent = int(unitsPerEm * subset.Ascent), -int(unitsPerEm * subset.Descent)
	descriptor := file.add(types.Dict{
		"Type": types.Name("FontDescriptor"), "FontName": name, "Flags": types.Integer(symbolic),
		"FontBBox": types.NewIntegerArray(-unitsPerEm, -unitsPerEm, 2*unitsPerEm, 2*unitsPerEm),
		"Ascent":   types.Integer(ascent), "Descent": types.Integer(descent), "CapHeight": types.Integer(capHeight),
		"ItalicAngle": types.Integer(0), "StemV": types.Integer(stemWidth),
		"FontFile2": file.addCompressed(types.Dict{"Length1": types.Integer(len(program))}, program),
	}, nil)
	descendant := file.add(types.Dict{
		"Type": types.Name("Font"), "Subtype": types.Name("CIDFontType2"), "BaseFont": name,
		"CIDSystemInfo": types.Dict{
			"Registry": types.StringLiteral("Adobe"), "Ordering": types.StringLiteral("Identity"),
			"Supplement": types.Integer(0),
		},
		"FontDescriptor": descriptor, "CIDToGIDMap": types.Name("Identity"),
		"W": types.Array{types.Integer(1), numberArray(widths...)},
	}, nil)
	file.put(f.ref, types.Dict{
		"Type": types.Name("Font"), "Subtype": types.Name("Type0"), "BaseFont": name,
		"Encoding": types.Name("Identity-H"), "DescendantFonts": types.Array{descendant},
		"ToUnicode": file.addCompressed(types.Dict{}, f.toUnicode()),
	}, nil)
}

// name starts with six capitals that tell this subset from others, which matters when figures meet in one paper.
func (f *pdfFont) name(program []byte) types.Name {
	hash := sha256.Sum256(program)
	tag := hash[:6]
	for i := range tag {
		tag[i] = 'A' + tag[i]%26
	}
	name := strings.ReplaceAll(plainName(f.typeface, sfnt.NameIDPostScript), " ", "")
	return types.Name(string(tag) + "+" + cmp.Or(name, "Font"))
}

// toUnicode is the map by which a viewer searches and copies text.
func (f *pdfFont) toUnicode() []byte {
	var entries []string
	for i, m := range f.meanings {
		if m.text != "" {
			const byteOrderMark = len("feff")
			entries = append(entries, fmt.Sprintf("<%04x> <%s>\n", i+1, string(textString(m.text))[byteOrderMark:]))
		}
	}
	text := []byte("/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n" +
		"/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n" +
		"/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n1 begincodespacerange\n<0000> <ffff>\nendcodespacerange\n")
	const mostInBlock = 100
	for block := range slices.Chunk(entries, mostInBlock) {
		text = fmt.Appendf(text, "%d beginbfchar\n%sendbfchar\n", len(block), strings.Join(block, ""))
	}
	return append(text, "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"...)
}
