package notation

// The nodes that only an author's mathematics has. Package mathtext reads them, and spells them as TeX.
type (
	// Mixed is words with mathematics between dollars: as it was typed, and with no markup.
	Mixed struct{ Source, Plain string }
	// Prose is words within a formula, in the face of those around it.
	Prose string
	// Space is a width in ems, which may be negative.
	Space float32
	// Verbatim is TeX that is written as it is, and so must come from no user.
	Verbatim string
	// Accent is a mark over a node.
	Accent struct {
		Mark rune
		Base Node
	}
	// Fenced is a node between brackets that grow with it. Either may be empty.
	Fenced struct {
		Open, Close Word
		Inner       Node
	}
)

func (Mixed) node()    {}
func (Prose) node()    {}
func (Space) node()    {}
func (Verbatim) node() {}
func (Accent) node()   {}
func (Fenced) node()   {}

// The marks of an [Accent], which are combining characters.
const (
	Hat      = '\u0302'
	Tilde    = '\u0303'
	Bar      = '\u0304'
	Overline = '\u0305'
	OneDot   = '\u0307'
	TwoDots  = '\u0308'
	Arrow    = '\u20d7'
)

// IsWords reports whether a node is text that may be wrapped and cut.
func IsWords(node Node) bool {
	switch node.(type) {
	case Word, Mixed:
		return true
	}
	return false
}
