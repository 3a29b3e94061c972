// Package latex writes tables and figures for a paper. Tables need the package
// booktabs, and floats graphicx too.
package latex

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/scriptmodel/toolkit/internal/table"
)

// commands spell the characters that TeX would act on or print as others, and
// the mathematical signs that pdfLaTeX cannot read.
var commands = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'`': `\textasciigrave{}`, '[': `{[}`, ']': `{]}`, '*': `{*}`,
	'−': `$-$`, '≤': `$\leq$`, '≥': `$\geq$`, '≈': `$\approx$`, '≠': `$\neq$`, '∼': `$\sim$`, '∝': `$\propto$`, '∞': `$\infty$`,
}

// inT1 spells the characters that LaTeX's default font encoding lacks.
var inT1 = map[rune]string{
	'Ð': `\DH`, 'ð': `\dh`, 'Đ': `\DJ`, 'đ': `\dj`, 'Ŋ': `\NG`, 'ŋ': `\ng`, 'Þ': `\TH`, 'þ': `\th`, '˛': `\k{}`,
	'«': `\guillemotleft`, '»': `\guillemotright`, '‹': `\guilsinglleft`, '›': `\guilsinglright`, '„': `\quotedblbase`, '‚': `\quotesinglbase`,
	'Ą': `\k{A}`, 'ą': `\k{a}`, 'Ę': `\k{E}`, 'ę': `\k{e}`, 'Į': `\k{I}`, 'į': `\k{i}`, 'Ǫ': `\k{O}`, 'ǫ': `\k{o}`, 'Ų': `\k{U}`, 'ų': `\k{u}`,
}

// greek names the letters as TeX's mathematics does. Those that look Latin have no name.
var greek = map[rune]string{
	'α': `\alpha`, 'β': `\beta`, 'γ': `\gamma`, 'δ': `\delta`, 'ε': `\epsilon`, 'ζ': `\zeta`, 'η': `\eta`, 'θ': `\theta`, 'ϑ': `\vartheta`,
	'ι': `\iota`, 'κ': `\kappa`, 'λ': `\lambda`, 'μ': `\mu`, 'ν': `\nu`, 'ξ': `\xi`, 'ο': `o`, 'π': `\pi`, 'ϖ': `\varpi`, 'ρ': `\rho`,
	'ς': `\varsigma`, 'σ': `\sigma`, 'τ': `\tau`, 'υ': `\upsilon`, 'φ': `\varphi`, 'χ': `\chi`, 'ψ': `\psi`, 'ω': `\omega`,
	'Α': `A`, 'Β': `B`, 'Γ': `\Gamma`, 'Δ': `\Delta`, 'Ε': `E`, 'Ζ': `Z`, 'Η': `H`, 'Θ': `\Theta`, 'Ι': `I`, 'Κ': `K`, 'Λ': `\Lambda`, 'Μ': `M`,
	'Ν': `N`, 'Ξ': `\Xi`, 'Ο': `O`, 'Π': `\Pi`, 'Ρ': `P`, 'Σ': `\Sigma`, 'Τ': `T`, 'Υ': `\Upsilon`, 'Φ': `\Phi`, 'Χ': `X`, 'Ψ': `\Psi`, 'Ω': `\Omega`,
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
		case greek[r] != "" && !unicode.Is(unicode.Greek, previous) && !unicode.Is(unicode.Greek, next):
			out.WriteString("$" + greek[r] + "$")
		case inT1[r] != "":
			out.WriteString(`{\fontencoding{T1}\selectfont` + inT1[r] + `}`)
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

// withFallbacks starts a source with a stand-in for each of its rarer characters,
// which pdfLaTeX prints if it has no such character and would otherwise stop.
func withFallbacks(source string) string {
	var out strings.Builder
	seen := map[rune]bool{}
	for _, r := range source {
		if r > unicode.MaxLatin1 && !seen[r] {
			seen[r] = true
			fmt.Fprintf(&out, "\\expandafter\\providecommand\\csname u8:\\detokenize{%c}\\endcsname{%s}%%\n", r, fallback(r))
		}
	}
	return out.String() + source
}

// fallback is a character's plain form, such as 1/3 for ⅓ or e for ễ, or else its code.
func fallback(r rune) (plain string) {
	parts := norm.NFKD.String(string(r))
	if strings.Contains(parts, "⁄") {
		plain = `~` // 1⅓ must not read as 11/3.
	}
	for _, part := range strings.ReplaceAll(parts, "⁄", "/") {
		switch {
		case part <= unicode.MaxASCII || greek[part] != "":
			plain += Escape(string(part))
		case !unicode.In(part, unicode.Mn, unicode.Cf):
			return fmt.Sprintf("{[U+%04X]}", r)
		}
	}
	return plain
}
