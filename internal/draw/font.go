package draw

// Face is one of the built-in styles of type.
type Face int

// Sans and Bold are for words, Roman and Italic for mathematics.
const (
	Sans Face = iota
	Bold
	Roman
	Italic
	faceCount
)

// faceMetrics is in ems.
type faceMetrics struct{ ascent, descent, capHeight float32 }

func (f Face) metrics() faceMetrics {
	if f == Roman || f == Italic {
		return faceMetrics{ascent: 0.762, descent: 0.238, capHeight: 0.65}
	}
	return faceMetrics{ascent: 0.928, descent: 0.236, capHeight: 0.73}
}

// Font is a face at a size, in pixels to the em.
type Font struct {
	Face Face
	Size float32
	// Markup, unless it is nil, gives the text a meaning.
	Markup Markup
}

// Ascent is how far a line reaches above its baseline.
func (f Font) Ascent() float32 { return f.Face.metrics().ascent * f.Size }

// Descent is how far a line reaches below its baseline.
func (f Font) Descent() float32 { return f.Face.metrics().descent * f.Size }

// CapHeight is about the height of a capital or a digit.
func (f Font) CapHeight() float32 { return f.Face.metrics().capHeight * f.Size }

// Leading is the distance between the baselines of a paragraph.
func (f Font) Leading() float32 { return f.atLeastApart(1.35) }

// Pitch is the distance between the baselines of a [Block].
func (f Font) Pitch() float32 { return f.atLeastApart(1.12) }

func (f Font) atLeastApart(ems float32) float32 {
	if f.Markup != nil {
		ems = max(ems, f.Markup.Pitch())
	}
	return ems * f.Size
}
