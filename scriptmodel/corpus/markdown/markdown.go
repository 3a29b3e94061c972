// Package markdown lets package corpus read Markdown. Import it for that effect:
//
//	import _ "github.com/scriptmodel/toolkit/scriptmodel/corpus/markdown"
//
// The command does so. A notebook need not, and its cells then link faster.
package markdown

import (
	"bytes"
	"html"
	"regexp"
	"sort"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extra "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/decode"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

func init() { decode.Register("markdown", read) }

// A reader respells Markdown as plain text. Code, pictures and HTML are left out.
type reader struct {
	decode.Document
	source []byte
	// ends has the offset of each line's end.
	ends []int
}

func read(content string, want columns.Want) (*grid.Table, error) {
	if err := decode.CheckLines(content); err != nil {
		return nil, err
	}
	frontMatter := regexp.MustCompile(`(?s)^---\n\w[\w -]*:.*?\n---\n`).FindString(content)
	r := &reader{source: []byte(strings.Repeat("\n", strings.Count(frontMatter, "\n")) + content[len(frontMatter):])}
	for i, b := range r.source {
		if b == '\n' {
			r.ends = append(r.ends, i)
		}
	}
	root := goldmark.New(goldmark.WithExtensions(extension.Table, extension.TaskList, extension.Strikethrough)).Parser().Parse(text.NewReader(r.source))
	for block := root.FirstChild(); block != nil; block = block.NextSibling() {
		// Code or a picture between two items does not end their list.
		if r.plain(block) != "" || block.Kind() == ast.KindThematicBreak {
			if block.HasBlankPreviousLines() || block.Kind() != ast.KindList {
				r.Add(r.at(block), "")
			}
			r.block(block, "")
		}
	}
	return r.Table(want)
}

func (r *reader) at(n ast.Node) grid.Place {
	for ; n != nil && n.Type() == ast.TypeBlock; n = n.FirstChild() {
		if n.Lines().Len() > 0 {
			return grid.AtLine(1 + sort.SearchInts(r.ends, n.Lines().At(0).Start))
		}
	}
	return grid.Place{}
}

func (r *reader) block(n ast.Node, indent string) {
	switch n := n.(type) {
	case *ast.Heading:
		r.Add(r.at(n), strings.Repeat("#", n.Level)+" "+r.plain(n))
	case *ast.Paragraph:
		words := r.plain(n)
		// A first line that is all bold serves as a heading.
		line, _, _ := strings.Cut(words, "\n")
		if first, ok := n.FirstChild().(*ast.Emphasis); ok && first.Level == 2 && strings.TrimSuffix(line, ":") == strings.TrimSuffix(r.plain(first), ":") {
			words = "###### " + words
		}
		r.Add(r.at(n), words)
	case *ast.List:
		r.list(n, indent)
	case *extra.Table:
		var rows []grid.Row
		for row := n.FirstChild(); row != nil; row = row.NextSibling() {
			rows = append(rows, grid.Row{At: r.at(row)})
			for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
				rows[len(rows)-1].Cells = append(rows[len(rows)-1].Cells, r.plain(cell))
			}
		}
		r.Tables = append(r.Tables, rows)
	}
}

// list makes one step of each item's first paragraph. To Markdown, lists with only a
// blank line between them are one, so their own numbers and that line are kept.
func (r *reader) list(list *ast.List, indent string) {
	tight := false
	for item := list.FirstChild().NextSibling(); item != nil; item = item.NextSibling() {
		tight = tight || !item.HasBlankPreviousLines()
	}
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker, above := "- ", item.PreviousSibling()
		if tight && indent == "" && above != nil && item.HasBlankPreviousLines() &&
			(above.ChildCount() == 1 || above.LastChild() != nil && above.LastChild().Kind() == ast.KindList) {
			r.Add(r.at(item), "")
		}
		if first := item.FirstChild(); list.IsOrdered() && first != nil && first.Lines().Len() > 0 {
			before := r.source[:first.Lines().At(0).Start]
			marker = string(bytes.TrimLeft(before[bytes.LastIndexByte(before, '\n')+1:], " \t"))
		}
		r.Add(r.at(item), indent+marker+strings.ReplaceAll(r.plain(item.FirstChild()), "\n", "\n"+indent+"   "))
		for part := item.FirstChild(); part != nil; part = part.NextSibling() {
			if inner, ok := part.(*ast.List); ok && part != item.FirstChild() {
				r.list(inner, indent+"    ")
			}
		}
	}
}

// plain returns a node's words without their markup.
func (r *reader) plain(n ast.Node) string {
	var words strings.Builder
	if n == nil {
		return ""
	}
	_ = ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // It fails only if this function does.
		switch n := n.(type) {
		case *ast.Image, *extra.Strikethrough:
			return ast.WalkSkipChildren, nil
		case *ast.AutoLink:
			if entering {
				words.Write(n.Label(r.source))
			}
		case *ast.RawHTML:
			if entering && strings.HasPrefix(string(n.Segments.Value(r.source)), "<br") {
				words.WriteByte('\n')
			}
		case *ast.Text:
			if !entering && (n.SoftLineBreak() || n.HardLineBreak()) {
				words.WriteByte('\n')
			} else if entering && n.IsRaw() {
				words.Write(n.Value(r.source))
			} else if entering {
				words.WriteString(html.UnescapeString(string(util.UnescapePunctuations(n.Value(r.source)))))
			}
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(words.String())
}
