package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// DOT writes the graph that plots.Script draws, for Graphviz. Optional events have
// a dashed border. Each speaker has a colour; without speakers, events whose order varies
// are orange. An arrow is labelled with its share, and with its kind unless that is "then".
func DOT(r *scriptmodel.Result, path string) error { return Options{}.dot(r, path) }

// Mermaid writes the same graph as [DOT] as a Mermaid flowchart, which can be
// pasted into Markdown.
func Mermaid(r *scriptmodel.Result, path string) error { return Options{}.mermaid(r, path) }

func (o Options) dot(r *scriptmodel.Result, path string) error {
	s := fitting.ScriptOf(r)
	g := s.Picture(o.Detail)
	out := fmt.Appendf(nil, "digraph script {\n\tlabel=\"%s\"; labelloc=t; fontname=Helvetica;\n", dotText(title(s.Text.Corpus)))
	out = append(out, "\tnode [shape=box, fontname=Helvetica];\n\tedge [fontname=Helvetica, fontsize=10];\n\tfirst [label=start, shape=oval];\n\tlast [label=end, shape=oval];\n"...)
	for _, node := range g.Drawn() {
		border, fill := colours(g, node)
		style := "rounded,filled"
		if node.Optional {
			style += ",dashed"
		}
		out = fmt.Appendf(out, "\te%d [label=\"%s\\n%s\", style=\"%s\", color=\"%s\", fillcolor=\"%s\"];\n",
			node.Event, dotText(script.EventLabel(node.Event, node.Name)), dotText(caption(node)), style, border, fill)
	}
	for _, a := range slices.Concat(g.Arrows, g.Borders) {
		// Graphviz keeps the heavy arrows short and straight.
		out = fmt.Appendf(out, "\t%s -> %s [label=\" %s\", color=\"%s\", weight=%d", nodeID(a.From), nodeID(a.To), arrowLabel(a), arrowColour(a.Kind), 1+100*a.ESDs/len(s.Text.Corpus.ESDs))
		if a.Kind == script.Again {
			out = append(out, ", style=dashed"...)
		}
		out = append(out, "];\n"...)
	}
	return disk.Write(path, append(out, "}\n"...))
}

func (o Options) mermaid(r *scriptmodel.Result, path string) error {
	g := fitting.ScriptOf(r).Picture(o.Detail)
	out := []byte("flowchart TD\n    first([\"start\"])\n    last([\"end\"])\n")
	for _, node := range g.Drawn() {
		out = fmt.Appendf(out, "    e%d(\"%s<br>%s\")\n", node.Event, mermaidText(script.EventLabel(node.Event, node.Name)), mermaidText(caption(node)))
	}
	for _, a := range slices.Concat(g.Arrows, g.Borders) {
		line := "-->"
		if a.Kind == script.Again {
			line = "-.->"
		}
		out = fmt.Appendf(out, "    %s %s|\"%s\"| %s\n", nodeID(a.From), line, arrowLabel(a), nodeID(a.To))
	}
	for _, node := range g.Drawn() {
		border, fill := colours(g, node)
		out = fmt.Appendf(out, "    style e%d color:#222222,stroke:%s,fill:%s", node.Event, border, fill)
		if node.Optional {
			out = append(out, ",stroke-dasharray:4 3"...)
		}
		out = append(out, '\n')
	}
	return disk.Write(path, out)
}

// nodeID avoids "end", which is a keyword of Mermaid's.
func nodeID(event int) string {
	return cmp.Or(map[int]string{script.Start: "first", script.End: "last"}[event], fmt.Sprint("e", event))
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
	words := append([]string{node.Who(), table.Percent(node.Share)}, marks(node.Optional, node.Rare, node.Free, node.Repeated)...)
	return strings.TrimPrefix(strings.Join(words, ", "), ", ")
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
func colours(g script.Graph, node script.Node) (border, fill string) {
	hue := g.Hue(node)
	border, fill = []string{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"}[hue], "#ffffff"
	if !node.Optional {
		fill = []string{"#e3eff7", "#faede3", "#e3f4f0", "#f9f0f5", "#fcf4e3", "#ecf7fd"}[hue]
	}
	return border, fill
}

// maxLabel keeps a long name within what Graphviz and Mermaid accept.
const maxLabel = 120

// clipped ends a text with an ellipsis if it has more characters than most.
func clipped(text string, most int) string {
	if runes := []rune(text[:min(len(text), utf8.UTFMax*(most+1))]); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return text
}

// oneLine makes text fit for a label.
func oneLine(text string) string {
	runes := []rune(clipped(text, maxLabel))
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
