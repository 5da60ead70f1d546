package typeface

import (
	"bytes"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
)

// Run is a stretch of a line that has one script and one direction.
type Run struct {
	// Line is all the characters, since those on either side decide how the run's ends join.
	Line []rune
	// Clusters has the [Glyph.Cluster] of each character of the line.
	Clusters []int
	// Start and End are indices into Line.
	Start, End  int
	Script      language.Script
	RightToLeft bool
	// KeepAdvances turns off kerning and optional ligatures.
	KeepAdvances bool
}

// Shape chooses and places the glyphs of a run, and returns them from left to right. It fails on a damaged font.
func (t *Typeface) Shape(run Run) (glyphs []Glyph, err error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	defer recoverAs(&err)
	if t.shaper == nil {
		t.shaper, err = newShaper(t.file)
		if err != nil {
			return nil, err
		}
	}
	return t.shaper.shape(run), nil
}

// shaper runs HarfBuzz in the font's own units, so that no length is rounded.
type shaper struct {
	font   *harfbuzz.Font
	buffer *harfbuzz.Buffer
}

// newShaper must be given a file that sfnt has opened, and so found to hold its tables.
// go-text allocates whatever length a table claims.
func newShaper(file []byte) (*shaper, error) {
	loaders, err := opentype.NewLoaders(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	if !mapsUnicode(loaders[0]) {
		return nil, errors.New("it may be a font of symbols")
	}
	parsed, err := font.NewFont(loaders[0])
	if err != nil {
		return nil, err
	}
	return &shaper{font: harfbuzz.NewFont(font.NewFace(parsed)), buffer: harfbuzz.NewBuffer()}, nil
}

// mapsUnicode reports whether a font has a character map for Unicode, which Wingdings and its like lack.
func mapsUnicode(loader *opentype.Loader) bool {
	table, err := loader.RawTable(opentype.MustNewTag("cmap"))
	if err != nil {
		return false
	}
	cmap, _, err := tables.ParseCmap(table)
	return err == nil && slices.ContainsFunc(cmap.Records, func(record tables.EncodingRecord) bool {
		if record.PlatformID == tables.PlatformMicrosoft {
			return record.EncodingID == tables.PEMicrosoftUnicodeCs || record.EncodingID == tables.PEMicrosoftUcs4
		}
		return record.PlatformID == tables.PlatformUnicode
	})
}

func (s *shaper) shape(run Run) []Glyph {
	buffer := s.buffer
	buffer.Clear()
	buffer.AddRunes(run.Line, run.Start, run.End-run.Start)
	for i := range buffer.Info {
		buffer.Info[i].Cluster = run.Clusters[run.Start+i]
	}
	buffer.Props = harfbuzz.SegmentProperties{Script: run.Script, Direction: harfbuzz.LeftToRight}
	if run.RightToLeft {
		buffer.Props.Direction = harfbuzz.RightToLeft
	}
	var features []harfbuzz.Feature
	if run.KeepAdvances {
		features = turnedOff("kern", "liga", "clig", "calt")
	}
	buffer.Shape(s.font, features)

	em := float32(s.font.XScale)
	glyphs := make([]Glyph, len(buffer.Info))
	for i, info := range buffer.Info {
		position := buffer.Pos[i]
		glyphs[i] = Glyph{
			ID:      GlyphID(info.Glyph),
			Cluster: info.Cluster,
			Offset:  mgl32.Vec2{float32(position.XOffset) / em, -float32(position.YOffset) / em},
			Advance: float32(position.XAdvance) / em,
		}
	}
	return glyphs
}

func turnedOff(tags ...string) (features []harfbuzz.Feature) {
	for _, tag := range tags {
		features = append(features, harfbuzz.Feature{Tag: opentype.MustNewTag(tag), End: harfbuzz.FeatureGlobalEnd})
	}
	return features
}
