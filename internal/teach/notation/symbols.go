package notation

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Class is the part that a symbol plays in a formula, from which TeX takes its spacing.
type Class int

// The classes. A Large operator is one such as a sum's sign.
const (
	Ordinary Class = iota
	Variable
	Binary
	Relation
	Opening
	Closing
	Punctuation
	Large
)

// symbols has each class's characters, each with its command if it has one. The first command for a character is the
// one that is written, so it is one of plain LaTeX.
func symbols() [Large + 1]string {
	return [...]string{
		Variable: `α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta θ\theta ι\iota κ\kappa λ\lambda μ\mu ` +
			`ν\nu ξ\xi π\pi ρ\rho σ\sigma τ\tau υ\upsilon φ\varphi χ\chi ψ\psi ω\omega ϵ\epsilon ϕ\phi ϑ\vartheta ` +
			`ϱ\varrho ς\varsigma ϖ\varpi ı\imath ȷ\jmath `,
		Ordinary: `Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Υ\Upsilon Φ\Phi Ψ\Psi Ω\Omega ℓ\ell ` +
			`∂\partial ∇\nabla ∞\infty ⋯\cdots ⋮\vdots ⋱\ddots …\ldots …\dots ⊤\top ⊤\intercal ⊥\bot ‖\| ‖\Vert ` +
			`|\vert ∀\forall ∃\exists ¬\neg ∅\emptyset ∅\varnothing ℏ\hbar ℜ\Re ℑ\Im ∠\angle △\triangle ′\prime ` +
			`†\dagger %\% $\$ &\& #\# _\_ `,
		Binary: `+ − ×\times ·\cdot ⊙\odot ±\pm ∓\mp ÷\div ∗\ast ⋆\star ∘\circ ∙\bullet ⊕\oplus ⊗\otimes ∪\cup ` +
			`∩\cap ∧\wedge ∧\land ∨\vee ∨\lor ∖\setminus `,
		Relation: `= : <\lt >\gt ≈\approx ≤\leq ≤\le ≤\leqslant ≥\geq ≥\ge ≥\geqslant ≠\neq ≠\ne ≡\equiv ∼\sim ` +
			`≃\simeq ≅\cong ∝\propto ≪\ll ≫\gg ≺\prec ≻\succ ⪯\preceq ⪰\succeq ∈\in ∉\notin ∋\ni ⊂\subset ` +
			`⊆\subseteq ⊃\supset ⊇\supseteq ⟂\perp ∥\parallel ∣\mid →\rightarrow →\to ←\leftarrow ←\gets ` +
			`↔\leftrightarrow ⇒\Rightarrow ⇐\Leftarrow ⇔\Leftrightarrow ↦\mapsto ↑\uparrow ↓\downarrow ` +
			`↗\nearrow ↘\searrow ⟶\longrightarrow ⟵\longleftarrow ⟹\Longrightarrow ⟹\implies ⟺\iff `,
		Opening:     `( [\lbrack {\{ {\lbrace ⟨\langle ⌊\lfloor ⌈\lceil |\lvert ‖\lVert `,
		Closing:     `) ]\rbrack }\} }\rbrace ⟩\rangle ⌋\rfloor ⌉\rceil |\rvert ‖\rVert ! `,
		Punctuation: `, ; :\colon `,
		Large:       `∑\sum ∏\prod ∫\int ∮\oint ⋃\bigcup ⋂\bigcap `,
	}
}

// Symbol finds what TeX prints for a command, such as `\alpha`, or for a character.
func Symbol(token string) (char rune, class Class, found bool) {
	for class, entries := range symbols() {
		for entry := range strings.FieldsSeq(entries) {
			if char, size := utf8.DecodeRuneInString(entry); token == entry[size:] || token == entry[:size] {
				return char, Class(class), true
			}
		}
	}
	return 0, Ordinary, false
}

// TeXSymbol spells a Greek letter or a mathematical sign for math mode.
func TeXSymbol(r rune) (command string, found bool) {
	switch r {
	case '−':
		return "-", true
	case '′':
		return `{}^{\prime}`, true
	case 'ŷ':
		return `\hat{y}`, true
	}
	if r <= unicode.MaxASCII {
		return "", false
	}
	for _, entries := range symbols() {
		if _, command, found = strings.Cut(entries, string(r)); found {
			return command[:strings.IndexByte(command, ' ')+1], true
		}
	}
	return "", false
}
