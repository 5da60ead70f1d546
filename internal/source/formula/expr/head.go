package expr

import "slices"

// head is what stands before the expression, such as "z =", "L(w, b) =", "lambda x:" or "f = @(x)".
type head struct {
	// length counts its tokens.
	length int
	// height is the name before an equals sign, if that is all there is before it.
	height, equals token
	// function is the name before the arguments, as in J(w) =.
	function token
	// arguments declares the variables, and parameters is the names after a semicolon, as in f(x, y; a).
	arguments, parameters tokens
	language              language
}

// language is the one that a head belongs to, where that settles a reading.
type language int

const (
	anyLanguage language = iota
	python
	matlab
)

// readHead reads any number of heads in a row, as in z = f(x, y) = ….
func readHead(ts tokens) (h head, err error) {
	for {
		length, err := h.readPart(ts[h.length:])
		if length == 0 || err != nil {
			return h, err
		}
		h.length += length
	}
}

// readPart reads one head, and counts its tokens. It finds none at the start of the expression.
func (h *head) readPart(ts tokens) (length int, err error) {
	first := ts.at(0)
	colon := len(ts.split(":")[0])
	closing := ts.partner(1)
	switch {
	case first.isWord("return"):
		return 1, nil
	case first.isWord("lambda") && colon < len(ts):
		h.language = python
		return colon + 1, h.declare(first, ts[1:colon])
	case first.isWord("def"):
		if ts.partner(2) < 0 || colon == len(ts) {
			return 0, mistake(first.from, "expected a head such as def f(x, y): return")
		}
		h.language = python
		return colon + 1, h.declare(first, ts[3:ts.partner(2)])
	case first.is("@") && closing > 0:
		h.language = matlab
		return closing + 1, h.declare(first, ts[2:closing])
	case first.isWord("function") && closing > 0:
		return closing + 1, h.declare(first, ts[2:closing])
	case first.kind == word && ts.at(1).is("="):
		h.height, h.equals = first, ts[1]
		return 2, nil
	case first.kind == word && ts.at(1).is("->"):
		return 2, h.declare(first, ts[:1])
	case first.kind == word && closing > 0 && ts.at(closing+1).is("="):
		h.function = first
		return closing + 2, h.declare(first, ts[2:closing])
	case first.is("(") && ts.at(ts.partner(0)+1).is("->"):
		return ts.partner(0) + 2, h.declare(first, ts[1:ts.partner(0)])
	case first.is("{") && ts.at(1).kind == word && ts.at(2).is("}"): // as in Wikipedia's {\mathcal {L}}(w, b) =
		length, err = h.readPart(slices.Concat(ts[1:2], ts[3:]))
		if length > 0 {
			length += 2
		}
	}
	return length, err
}

// declare reads the list of names of a head that begins at start.
func (h *head) declare(start token, list tokens) error {
	h.arguments, h.parameters = nil, nil
	for group, names := range list.split(";") {
		for _, item := range names.split(",") {
			t, err := h.newName(start, item)
			if err != nil {
				return err
			}
			if group == 0 {
				h.arguments = append(h.arguments, t)
			} else {
				h.parameters = append(h.parameters, t)
			}
		}
	}
	return nil
}

// newName is the name in one item of a head's list, less Python's annotation or Mathematica's underscore.
func (h *head) newName(start token, item tokens) (token, error) {
	if len(item.split("=")) > 1 {
		return token{}, mistake(item[0].from, "a head takes no values; put the number in the formula")
	}
	bare := item.split(":")[0].unwrapped()
	if len(bare) == 2 && bare[1].is("_") {
		bare = bare[:1]
	}
	if len(bare) != 1 || bare[0].kind != word {
		return token{}, mistake(start.from, "a head only lists the variables' names, as in f(x, y) = x^2 + y^2")
	}
	if h.declares(bare[0].name) {
		return token{}, mistake(bare[0].from, "the head names %s twice", bare[0].name.String())
	}
	return bare[0], nil
}

func (h *head) declared() []name { return slices.Concat(h.arguments, h.parameters).names() }

func (h *head) declares(n name) bool { return n.among(h.declared()) }

func (ts tokens) names() (names []name) {
	for _, t := range ts {
		names = append(names, t.name)
	}
	return names
}
