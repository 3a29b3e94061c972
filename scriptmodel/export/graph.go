package export

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// DOT writes the script's graph for Graphviz, with the arrows of plots.Script.
// Optional events have a dashed border, and those whose order varies are orange.
// An arrow is labelled with its share, and with its kind unless that is "then".
func DOT(r *scriptmodel.Result, path string) error { return save(r, path, renderDOT) }

// Mermaid writes the same graph as [DOT] as a Mermaid flowchart, which can be
// pasted into Markdown.
func Mermaid(r *scriptmodel.Result, path string) error { return save(r, path, renderMermaid) }

func renderDOT(r *scriptmodel.Result) ([]byte, error) {
	s := script.Of(r)
	g := s.Graph()
	out := fmt.Appendf(nil, "digraph script {\n\tlabel=\"%s\"; labelloc=t; fontname=Helvetica;\n", dotText(title(s.Text.Corpus)))
	out = append(out, "\tnode [shape=box, fontname=Helvetica];\n\tedge [fontname=Helvetica, fontsize=10];\n"...)
	for _, node := range g.Nodes {
		border, fill := colours(node)
		style := "rounded,filled"
		if node.Optional {
			style += ",dashed"
		}
		out = fmt.Appendf(out, "\te%d [label=\"%s\\n%s\", style=\"%s\", color=\"%s\", fillcolor=\"%s\"];\n",
			node.Event, dotText(script.EventLabel(node.Event, node.Name)), dotText(caption(node)), style, border, fill)
	}
	for _, a := range g.Arrows {
		// Graphviz keeps the heavy arrows short and straight.
		out = fmt.Appendf(out, "\te%d -> e%d [label=\" %s\", color=\"%s\", weight=%d", a.From, a.To, arrowLabel(a), arrowColour(a.Kind), a.ESDs)
		if a.Kind == script.Again {
			out = append(out, ", style=dashed"...)
		}
		out = append(out, "];\n"...)
	}
	return append(out, "}\n"...), nil
}

func renderMermaid(r *scriptmodel.Result) ([]byte, error) {
	g := script.Of(r).Graph()
	out := []byte("flowchart TD\n")
	for _, node := range g.Nodes {
		out = fmt.Appendf(out, "    e%d(\"%s<br>%s\")\n", node.Event, mermaidText(script.EventLabel(node.Event, node.Name)), mermaidText(caption(node)))
	}
	for _, a := range g.Arrows {
		line := "-->"
		if a.Kind == script.Again {
			line = "-.->"
		}
		out = fmt.Appendf(out, "    e%d %s|\"%s\"| e%d\n", a.From, line, arrowLabel(a), a.To)
	}
	for _, node := range g.Nodes {
		border, fill := colours(node)
		out = fmt.Appendf(out, "    style e%d color:#222222,stroke:%s,fill:%s", node.Event, border, fill)
		if node.Optional {
			out = append(out, ",stroke-dasharray:4 3"...)
		}
		out = append(out, '\n')
	}
	return out, nil
}

func arrowLabel(a script.Arrow) string {
	if a.Kind == script.Then {
		return table.Percent(a.Share)
	}
	return table.Percent(a.Share) + ", " + string(a.Kind)
}

func arrowColour(kind script.Kind) string {
	return map[script.Kind]string{script.Then: "#5f6b7a", script.EitherOrder: "#d55e00", script.OneOrTheOther: "#995a7d", script.Again: "#008e67"}[kind]
}

// caption repeats in words what the border and the colour say.
func caption(node script.Node) string {
	return strings.Join(append([]string{table.Percent(node.Share)}, marks(node.Optional, node.Rare, node.Free, node.Repeated)...), ", ")
}

func marks(optional, rare, free, repeated bool) []string {
	var words []string
	if rare {
		words = append(words, "rare")
	} else if optional {
		words = append(words, "optional")
	}
	if free {
		words = append(words, "order varies")
	}
	if repeated {
		words = append(words, "repeats")
	}
	return words
}

// colours are from the palette of Okabe and Ito, as in the plots.
func colours(node script.Node) (border, fill string) {
	border, fill = "#0072b2", "#e3eff7"
	if node.Free {
		border, fill = "#d55e00", "#faede3"
	}
	if node.Optional {
		fill = "#ffffff"
	}
	return border, fill
}

// maxLabel keeps a long name within what Graphviz and Mermaid accept.
const maxLabel = 120

// oneLine makes text fit for a label.
func oneLine(text string) string {
	runes := []rune(text)
	if len(runes) > maxLabel {
		runes = append(runes[:maxLabel-1], '…')
	}
	for i, r := range runes {
		if !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) {
			runes[i] = ' '
		}
	}
	return string(runes)
}

// Graphviz expands backslash sequences and HTML entities even in a quoted label.
var dotEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)

func dotText(text string) string { return dotEscaper.Replace(oneLine(text)) }

// Mermaid looks for maths, icons and line breaks after it has decoded a label's
// entities. An invisible word joiner inside each of their signs keeps them text.
var mermaidDefuser = strings.NewReplacer("$$", "$\u2060$\u2060", ":fa-", ":\u2060fa-", `\n`, "\\\u2060n", `\N`, "\\\u2060N")

// mermaidText writes all but letters, digits and a few harmless marks as entity
// codes, since Mermaid finds HTML and Markdown in a quoted label.
func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range mermaidDefuser.Replace(oneLine(text)) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,'-", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	// Its lexer takes any line with "direction LR" in it for that statement.
	return strings.ReplaceAll(out.String(), "direction ", "direction#32;")
}
