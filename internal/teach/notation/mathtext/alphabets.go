package mathtext

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"errorscape/internal/teach/notation"
)

// alphabet is a style of letter. Most are ranges of Unicode's mathematical alphanumeric symbols.
type alphabet struct {
	upright bool
	// latin, greek and digits are where its A, Α and 0 are, or 0 if it leaves those as they are.
	latin, greek, digits rune
	// gaps has, in pairs, each letter that Unicode keeps outside the range and its character.
	gaps string
}

// alphabetCommands has one for each alphabet that has characters of its own.
func alphabetCommands() []string {
	return []string{`\mathbf`, `\boldsymbol`, `\mathcal`, `\mathbb`, `\mathfrak`, `\mathsf`, `\mathtt`}
}

// alphabetOf returns the alphabet of a command, and whether the command holds to the end of its group, as \rm does.
func alphabetOf(command string) (a alphabet, isSwitch, found bool) {
	switch command {
	case `\mathrm`, `\rm`:
		a = alphabet{upright: true}
	case `\mathit`, `\it`, `\mathnormal`:
	case `\mathbf`, `\bf`:
		a = alphabet{latin: '𝐀', greek: '𝚨', digits: '𝟎'}
	case `\boldsymbol`, `\bm`:
		a = alphabet{latin: '𝑨', greek: '𝜜', digits: '𝟎'}
	case `\mathcal`, `\mathscr`, `\cal`:
		a = alphabet{latin: '𝒜', gaps: "BℬEℰFℱHℋIℐLℒMℳRℛeℯgℊoℴ"}
	case `\mathbb`:
		a = alphabet{latin: '𝔸', digits: '𝟘', gaps: "CℂHℍNℕPℙQℚRℝZℤ"}
	case `\mathfrak`:
		a = alphabet{latin: '𝔄', gaps: "CℭHℌIℑRℜZℨ"}
	case `\mathsf`, `\sf`:
		a = alphabet{latin: '𝖠', digits: '𝟢'}
	case `\mathtt`, `\tt`:
		a = alphabet{latin: '𝙰', digits: '𝟶'}
	default:
		return a, false, false
	}
	return a, command != `\bm` && len(command) <= len(`\cal`), true
}

// set returns a character in the alphabet. A variable is in italics, unless the alphabet says otherwise.
func (a alphabet) set(char rune, isVariable bool) notation.Node {
	if styled := a.styled(char); styled != char {
		return notation.Word(styled)
	}
	if isVariable && !a.upright {
		return notation.Letter(char)
	}
	return notation.Word(char)
}

func (a alphabet) styled(char rune) rune {
	const latinLetters, greekCapitals = 26, 26 // the latter with ∇
	const greekVariants = "∂ϵϑϰϕϱϖ"            // which follow ω
	if _, rest, isGap := strings.Cut(a.gaps, string(char)); isGap && char <= unicode.MaxASCII {
		return []rune(rest)[0]
	}
	before, _, isVariant := strings.Cut(greekVariants, string(char))
	switch {
	case a.latin != 0 && char >= 'A' && char <= 'Z':
		return a.latin + char - 'A'
	case a.latin != 0 && char >= 'a' && char <= 'z':
		return a.latin + latinLetters + char - 'a'
	case a.digits != 0 && char >= '0' && char <= '9':
		return a.digits + char - '0'
	case a.greek != 0 && char >= 'Α' && char <= 'Ω':
		return a.greek + char - 'Α'
	case a.greek != 0 && char >= 'α' && char <= 'ω':
		return a.greek + greekCapitals + char - 'α'
	case a.greek != 0 && isVariant:
		return a.styled('ω') + 1 + rune(len([]rune(before)))
	}
	return char
}

// unstyled returns the usual letter or digit for one of a special alphabet.
func unstyled(char rune) rune {
	const first, last = '𝐀', '𝟿'
	if char >= first && char <= last || char >= 'ℂ' && char <= 'ℴ' && unicode.IsLetter(char) && char != 'ℓ' {
		return []rune(norm.NFKC.String(string(char)))[0]
	}
	return char
}
