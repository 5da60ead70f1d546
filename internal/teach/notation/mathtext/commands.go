package mathtext

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errorscape/internal/teach/notation"
)

const (
	functions = `\log \ln \lg \exp \sin \cos \tan \cot \sec \csc \sinh \cosh \tanh \coth \arcsin \arccos \arctan ` +
		`\min \max \arg \argmin \argmax \sup \inf \lim \det \dim \ker \deg \gcd \Pr`
	// sizes are read and have no effect, since a label has the room of one line.
	sizes = `\displaystyle \textstyle \big \Big \bigg \Bigg \bigl \Bigl \biggl \Biggl \bigr \Bigr \biggr \Biggr \middle`
)

func among(commands, token string) bool { return slices.Contains(strings.Fields(commands), token) }

// meaning reads the arguments of a token, if it has any.
func (r *reader) meaning(token string) atom {
	if a, isSwitch, found := alphabetOf(token); found {
		return atom{node: r.inAlphabet(a, token, isSwitch)}
	}
	for mark, commands := range accents() {
		if slices.Contains(commands, token) {
			return atom{node: notation.Accent{Mark: mark, Base: r.argument(token)}}
		}
	}
	if space := spaceOf(token); space != 0 || among(sizes, token) {
		return atom{node: space}
	}
	if among(functions, token) {
		return atom{node: notation.Word(token[1:]), class: notation.Large}
	}
	switch token {
	case `\frac`, `\tfrac`, `\dfrac`:
		over := r.argument(token)
		return atom{node: notation.Fraction{Over: over, Under: r.argument(token)}}
	case `\sqrt`:
		return atom{node: r.root()}
	case `\left`:
		return atom{node: r.fenced(), class: notation.Closing}
	case `\operatorname`:
		r.accept("*")
		return atom{node: r.inAlphabet(alphabet{upright: true}, token, false), class: notation.Large}
	case `\text`, `\textnormal`, `\mbox`, `\mathregular`:
		return atom{node: notation.Prose(r.words(token))}
	case `\textrm`:
		return atom{node: notation.Word(r.words(token))}
	case `\textit`:
		return atom{node: notation.Letter(r.words(token))}
	case `\textbf`:
		bold, _, _ := alphabetOf(`\bf`)
		return atom{node: notation.Word(strings.Map(bold.styled, r.words(token)))}
	case "-":
		token = "−"
	case "*":
		token = "∗"
	case "'":
		token = "′"
	}
	return r.symbol(token)
}

func (r *reader) symbol(token string) atom {
	char, class, found := notation.Symbol(token)
	if !found {
		if strings.HasPrefix(token, `\`) {
			r.fail(fmt.Errorf("the command %s is unknown", token))
		}
		char, _ = utf8.DecodeRuneInString(token)
	}
	isVariable := class == notation.Variable || !found && unicode.In(char, unicode.Latin, unicode.Greek)
	return atom{node: r.alphabet.set(char, isVariable), class: class}
}

func (r *reader) inAlphabet(a alphabet, command string, isSwitch bool) notation.Node {
	outer := r.alphabet
	r.alphabet = a
	defer func() { r.alphabet = outer }()
	if isSwitch {
		return r.row()
	}
	return r.argument(command)
}

// accents has the commands for each combining mark.
func accents() map[rune][]string {
	return map[rune][]string{
		notation.Hat: {`\hat`, `\widehat`}, notation.Tilde: {`\tilde`, `\widetilde`}, notation.Bar: {`\bar`},
		notation.Overline: {`\overline`}, notation.OneDot: {`\dot`}, notation.TwoDots: {`\ddot`},
		notation.Arrow: {`\vec`},
	}
}

func spaceOf(token string) notation.Space {
	switch token {
	case `\!`:
		return -thin
	case `\,`:
		return thin
	case `\:`, `\>`:
		return 4.0 / 18
	case `\;`:
		return 5.0 / 18
	case `\ `, "~":
		return 1.0 / 3
	case `\quad`:
		return 1
	case `\qquad`:
		return 2
	}
	return 0
}

// root reads what follows \sqrt, which may begin with an index in square brackets.
func (r *reader) root() notation.Node {
	if !r.accept("[") {
		return notation.Root{Of: r.argument(`\sqrt`)}
	}
	var atoms []atom
	for !endsGroup(r.peek()) && r.peek() != "]" {
		atoms = append(atoms, r.scripted())
	}
	if !r.accept("]") {
		r.fail(errors.New("a [ is not closed"))
	}
	index, _ := spaced(atoms)
	raised := notation.Script{Base: notation.Word(""), Sup: simplified(index)}
	return notation.Row{raised, -2 * thin, notation.Root{Of: r.argument(`\sqrt`)}}
}

// fenced reads what follows \left.
func (r *reader) fenced() notation.Node {
	fenced := notation.Fenced{Open: r.delimiter(`\left`)}
	fenced.Inner = r.row()
	if !r.accept(`\right`) {
		r.fail(errors.New(`a \left has no \right`))
	}
	fenced.Close = r.delimiter(`\right`)
	return fenced
}

func (r *reader) delimiter(of string) notation.Word {
	if r.accept(".") {
		return ""
	}
	token := r.next()
	char, class, _ := notation.Symbol(token)
	if token == "" || class != notation.Opening && class != notation.Closing && char != '|' && char != '‖' {
		r.fail(fmt.Errorf("%s lacks its bracket", of))
	}
	return notation.Word(char)
}

// words reads the argument of \text, which keeps its spaces and has no commands but those for a character.
func (r *reader) words(of string) string {
	if !r.accept("{") {
		r.fail(fmt.Errorf("%s lacks its braces", of))
	}
	var words strings.Builder
	for depth := 0; r.rest != "" && (depth > 0 || r.rest[0] != '}'); {
		token := firstToken(r.rest)
		r.rest = r.rest[len(token):]
		char, _, isSymbol := notation.Symbol(token)
		switch {
		case token == "{":
			depth++
		case token == "}":
			depth--
		case spaceOf(token) > 0:
			words.WriteByte(' ')
		case isSymbol:
			words.WriteRune(char)
		case token[0] == '\\':
			r.fail(fmt.Errorf("the command %s is unknown within %s", token, of))
		default:
			words.WriteString(token)
		}
	}
	r.closeBrace()
	return words.String()
}
