package typeface_test

import (
	"bytes"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/stix/stix2mathregular"
	"codeberg.org/go-fonts/stix/stix2textitalic"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font"

	"errorscape/internal/draw/typeface"
)

// The shaper's glyphs are drawn with the other library's outlines, so the two must read a font alike.
func TestBothLibrariesAgreeOnGlyphsAdvancesAndOutlines(t *testing.T) {
	t.Parallel()
	for _, file := range [][]byte{dejavusans.TTF, stix2mathregular.TTF, stix2textitalic.TTF} {
		ours := typeface.MustParse(file)
		theirs, err := font.ParseTTF(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		em := float32(theirs.Upem())
		for _, char := range "Wgf08(ηδé−" {
			glyph, _ := ours.Lookup(char)
			id, _ := theirs.NominalGlyph(char)
			if font.GID(glyph.ID) != id || glyph.Advance != theirs.HorizontalAdvance(id)/em {
				t.Fatalf("%c is %+v, want glyph %d", char, glyph, id)
			}
			outline, _ := theirs.GlyphDataOutline(id)
			for _, segment := range outline.Segments {
				point := mgl32.Vec2{segment.Args[0].X / em, -segment.Args[0].Y / em}
				if !passesNear(ours.Outline(glyph.ID), point) {
					t.Fatalf("the outline of %c lacks the point %v", char, point)
				}
			}
		}
	}
}

func passesNear(outline []typeface.Segment, point mgl32.Vec2) bool {
	for _, segment := range outline {
		for _, own := range segment.Points {
			if own.Sub(point).Len() < 0.001 {
				return true
			}
		}
	}
	return false
}
