package export

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/outline"
)

// DOT writes the script's graph for Graphviz, with the arrows of plots.Script.
// Optional events have a dashed border, and those whose order varies are orange.
func DOT(r *scriptmodel.Result, path string) error { return save(r, path, renderDOT) }

// Mermaid writes the same graph as [DOT] as a Mermaid flowchart, which can be
// pasted into Markdown.
func Mermaid(r *scriptmodel.Result, path string) error { return save(r, path, renderMermaid) }

func renderDOT(r *scriptmodel.Result) ([]byte, error) {
	o := outline.Of(r)
	out := fmt.Appendf(nil, "digraph script {\n\tlabel=\"%s\"; labelloc=t; fontname=Helvetica;\n", dotText(title(r.Corpus())))
	out = append(out, "\tnode [shape=box, fontname=Helvetica];\n\tedge [color=\"#666666\"];\n"...)
	for _, node := range o.Nodes {
		border, fill := colours(node)
		style := "rounded,filled"
		if node.Optional {
			style += ",dashed"
		}
		out = fmt.Appendf(out, "\te%d [label=\"%s\\n%s\", style=\"%s\", color=\"%s\", fillcolor=\"%s\"];\n",
			node.Event, dotText(eventLabel(node.Event, node.Name)), dotText(caption(node)), style, border, fill)
	}
	for _, a := range o.Arrows {
		out = fmt.Appendf(out, "\te%d -> e%d;\n", a.From, a.To)
	}
	return append(out, "}\n"...), nil
}

func renderMermaid(r *scriptmodel.Result) ([]byte, error) {
	o := outline.Of(r)
	out := []byte("flowchart TD\n")
	for _, node := range o.Nodes {
		out = fmt.Appendf(out, "    e%d(\"%s<br>%s\")\n", node.Event, mermaidText(eventLabel(node.Event, node.Name)), mermaidText(caption(node)))
	}
	for _, a := range o.Arrows {
		out = fmt.Appendf(out, "    e%d --> e%d\n", a.From, a.To)
	}
	for _, node := range o.Nodes {
		border, fill := colours(node)
		out = fmt.Appendf(out, "    style e%d color:#222222,stroke:%s,fill:%s", node.Event, border, fill)
		if node.Optional {
			out = append(out, ",stroke-dasharray:4 3"...)
		}
		out = append(out, '\n')
	}
	return out, nil
}

// caption repeats in words what the border and the colour say.
func caption(node outline.Node) string {
	return strings.Join(append([]string{percent(node.Share)}, marks(node.Optional, node.Rare, node.Free)...), ", ")
}

func marks(optional, rare, free bool) []string {
	var words []string
	if rare {
		words = append(words, "rare")
	} else if optional {
		words = append(words, "optional")
	}
	if free {
		words = append(words, "order varies")
	}
	return words
}

// colours are from the palette of Okabe and Ito, as in the plots.
func colours(node outline.Node) (border, fill string) {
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

// mermaidText writes all but letters, digits and a few harmless marks as entity
// codes, since Mermaid finds HTML, Markdown, maths and icons in a quoted label.
func mermaidText(text string) string {
	var out strings.Builder
	for _, r := range oneLine(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ,'-", r) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	// Its lexer takes any line with "direction LR" in it for that statement.
	return strings.ReplaceAll(out.String(), "direction ", "direction#32;")
}
