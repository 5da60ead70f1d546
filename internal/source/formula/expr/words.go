package expr

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"errorscape/internal/lazyregexp"
	"errorscape/nn"
)

// maxProduct bounds the length of a word that is tried as a product.
const maxProduct = 24

// glossary gives the words of one formula their meanings.
type glossary struct {
	// body is the tokens after the head.
	body       tokens
	declared   []name
	operations []*operation
}

// meanings makes each word a variable, a constant, a function or a product of those. An unknown one stays a word.
func (g glossary) meanings() (known tokens) {
	for i, t := range g.body {
		if t.kind == word || t.kind == command {
			t.kind = g.kindOf(t, g.body.at(i+1))
		}
		if t.kind == word {
			known = append(known, g.unknown(i)...)
		} else {
			known = append(known, t)
		}
	}
	return known
}

// kindOf is what a whole word is. A declared name hides a constant or a function, but not np.e or \sin.
func (g glossary) kindOf(t, next token) kind {
	n := t.name
	switch {
	case t.kind == word && !t.qualified && n.among(g.declared):
		return variable
	case functionOf(t, next, g.operations) != nil:
		return function
	case t.kind == command:
		return command
	case n.index == "" && (isPi(t) || strings.EqualFold(t.text, "e")):
		return constant
	case isLetter(t.text):
		return variable
	case n.numbered() && (isLetter(n.base) && !isPi(t) || slices.ContainsFunc(g.declared, n.elementOf)):
		return variable
	case isLetter(n.base) && isLetter(n.index) && !isCounter(n.index): // σ_x, but not x_i
		return variable
	}
	return word
}

// unknown reads the word at i as a product, or else as an element of a vector with a long name.
func (g glossary) unknown(i int) tokens {
	t := g.body[i]
	if factors := g.factors(t, g.body[i+1:]); factors != nil {
		return factors
	}
	// Alone, sqr(2) or log3 is far more likely a function's name gone wrong.
	sibling := slices.ContainsFunc(g.body, func(other token) bool {
		return other.name.base == t.name.base && other.name.numbered() && other.name.index != t.name.index
	})
	first := t.name.style == squared && t.name.index == "0"
	if t.name.numbered() && (sibling || first) && !isPi(t) && operationNamed(g.operations, t.name.base) == nil {
		t.kind = variable
	}
	return tokens{t}
}

// factors splits a word such as xy, axy, pix, x1x2 or xsin, or is nil. Beside its axes it may have π, a function
// at its end, and one other letter at either end. Anything looser would make products of misspellings.
func (g glossary) factors(whole token, after tokens) tokens {
	indivisible := whole.tex || whole.qualified || whole.name.bracketed() || greek(whole.text) != ""
	if indivisible || len(whole.text) > maxProduct {
		return nil
	}
	pieces := g.pieces(whole, after.at(0))
	letters := slices.DeleteFunc(slices.Clone(pieces), func(t token) bool { return t.kind == function || isPi(t) })
	axes := slices.DeleteFunc(slices.Clone(letters), func(t token) bool { return !g.mayBeAxis(t.name) })
	switch {
	case len(pieces) < 2 || len(axes) == 0 || len(letters) > len(axes)+1:
		return nil
	case len(letters) == len(axes):
		return pieces
	case letters[0].kind == constant: // ex is as likely e^x that was pasted as plain text
		return nil
	case g.mayBeAxis(letters[0].name) && g.mayBeAxis(letters[len(letters)-1].name):
		return nil
	case len(axes) > 2 || len(axes) == 2 && axes[0].name.same(axes[1].name):
		return nil
	case pieces[len(pieces)-1].kind != function && g.looksCalled(whole, after):
		return nil
	}
	return pieces
}

func (g glossary) mayBeAxis(n name) bool { return n.isXOrY() || n.numbered() || n.among(g.declared) }

// looksCalled says that a word is more likely a misspelt function than a product, as in ex(y) or mx(x, y).
func (g glossary) looksCalled(t token, after tokens) bool {
	closing := after.partner(0)
	if closing < 0 {
		return false
	}
	nearest := operationNamed(g.operations, nearestFunction(g.operations, t.text))
	return len(after[1:closing].split(",")) > 1 || nearest != nil && nearest.arity == 1
}

// pieces cuts a word from the left, or is nil if something in it has no meaning.
func (g glossary) pieces(whole, next token) (pieces tokens) {
	for rest, from := whole.text, whole.from; rest != ""; {
		t := token{kind: word, text: rest, from: from, to: whole.to, piece: true}
		called := next.opens() || next.startsPower() || next.kind == word && !next.tex
		if !called || functionOf(t, next, g.operations) == nil {
			t.text = g.firstPiece(rest)
		}
		t.name = nameOf(t.text)
		t.kind = g.kindOf(t, token{})
		if t.kind == word || g.continuesName(pieces.at(len(pieces)-1), t) {
			return nil
		}
		rest = rest[len(t.text):]
		if rest != "" {
			t.to = from + utf8.RuneCountInString(t.text)
		}
		pieces = append(pieces, t)
		from = t.to
	}
	return pieces
}

//nolint:gochecknoglobals // constant, and compiled on first use
var piecePattern = lazyregexp.New(
	`^(?:(?:` + strings.ReplaceAll(greekNames, " ", "|") + `|\pL)_?\d+|(?i:pi)|.)`)

// firstPiece is the longest name that a word starts with.
func (g glossary) firstPiece(text string) string {
	piece := piecePattern().FindString(text)
	for length := len(text); length > len(piece); length-- {
		if nameOf(text[:length]).among(g.declared) {
			return text[:length]
		}
	}
	return piece
}

// continuesName says that two pieces are rather one name, as th1 and ln2 are, and ax1 and u1u2 are not.
func (g glossary) continuesName(before, t token) bool {
	usual := slices.Contains([]string{"x", "y", "w"}, t.name.base) || t.name.among(g.declared) ||
		slices.ContainsFunc(g.declared, t.name.elementOf)
	return before.kind != end && !isPi(before) && !before.name.numbered() && t.name.numbered() && !usual
}

func isPi(t token) bool { return strings.EqualFold(t.name.base, "π") }

// functionOf is the function that a word names before the next token, or nil. For log_3 it is ln.
func functionOf(t, next token, ops []*operation) *operation {
	switch {
	case t.text == "σ" && next.is("("):
		return operationNamed(ops, nn.Sigmoid().Name)
	case baseOf(t) != "":
		return cmp.Or(operationNamed(ops, "log"+baseOf(t)), operationNamed(ops, naturalLog))
	}
	return operationNamed(ops, t.text)
}

// baseOf is the subscript of a logarithm, if that is a whole number or e.
func baseOf(t token) string {
	base, found := strings.CutPrefix(strings.ToLower(t.text), "log_")
	if !found || !isDigits(base) && base != "e" {
		return ""
	}
	return base
}
