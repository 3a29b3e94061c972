// Package latex writes tables and figures for a paper. Tables need the package
// booktabs, and floats graphicx too.
package latex

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/scriptmodel/toolkit/internal/table"
)

// commands spell the characters that TeX would act on or print as others, and
// the symbols in our own tables that pdfLaTeX cannot read.
var commands = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'`': `\textasciigrave{}`, '[': `{[}`, ']': `{]}`, '*': `{*}`,

	'−': `$-$`, '≤': `$\leq$`, '≥': `$\geq$`, '≈': `$\approx$`, '∼': `$\sim$`, '∝': `$\propto$`, '∞': `$\infty$`,
	'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\epsilon$`, 'η': `$\eta$`, 'θ': `$\theta$`,
	'ϑ': `$\vartheta$`, 'κ': `$\kappa$`, 'ν': `$\nu$`, 'ξ': `$\xi$`, 'π': `$\pi$`, 'ϖ': `$\varpi$`, 'ρ': `$\rho$`,
	'τ': `$\tau$`, 'φ': `$\varphi$`, 'Σ': `$\Sigma$`,
}

// Escape returns the source that prints text as it is. Words in other scripts
// than Latin are left alone, for an engine and a font that have them.
func Escape(text string) string {
	var out strings.Builder
	runes := []rune(" " + norm.NFC.String(table.Printable(text)) + " ")
	for i := 1; i < len(runes)-1; i++ {
		previous, r, next := runes[i-1], runes[i], runes[i+1]
		command, special := commands[r]
		switch {
		case unicode.Is(unicode.Greek, r) && (unicode.Is(unicode.Greek, previous) || unicode.Is(unicode.Greek, next)):
			out.WriteRune(r)
		case special:
			out.WriteString(command)
		case r == '"' && (previous == ' ' || previous == '('):
			out.WriteString("{``}")
		case r == '"':
			out.WriteString("{''}")
		case r == next && strings.ContainsRune("-,'", r): // Two would make one sign.
			out.WriteString(string(r) + "{}")
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
