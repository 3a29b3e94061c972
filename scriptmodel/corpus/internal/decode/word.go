package decode

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/orisano/gosax"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A wordStyle is what a style or a paragraph says of itself (ECMA-376, part 1, 17.3).
type wordStyle struct {
	// name is in English whatever the language of Word, unlike a style's id.
	name string
	// list is the id of its numbering, and level its depth in that, from 0.
	list  string
	level int
}

// mostWordColumns is the most that Word lets a table have.
const mostWordColumns = 63

type wordReader struct {
	Document
	styles map[string]*wordStyle
	// style and text are those of the open paragraph, and number counts them all.
	style  *wordStyle
	text   strings.Builder
	number int
	// omits is set once something of the paragraph was left out, and hidden within a run that is not shown or is struck through.
	omits, hidden bool
	// span counts the further columns that the open cell covers.
	span int
	// list is that of the last paragraph, if it was an item.
	list string
}

// word reads a document's body as it stands with all tracked changes accepted.
func word(content string, want columns.Want) (*grid.Table, error) {
	archive, err := openArchive(content, "a Word document")
	if err != nil {
		return nil, err
	}
	w := &wordReader{styles: map[string]*wordStyle{}, style: &wordStyle{}}
	if err := walkMember(archive, "word/styles.xml", w.visit); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	main := "word/document.xml"
	if found, _ := fs.Glob(archive, "word/document*.xml"); len(found) > 0 { // Word for the web writes document2.xml.
		main = found[0]
	}
	if err := walkMember(archive, main, w.visit); err != nil {
		return nil, err
	}
	return w.Table(want)
}

// isOmitted is true for pictures and text boxes, which stand outside the flow, and for what was changed or is a copy.
func isOmitted(element string) bool {
	switch element {
	case "drawing", "pict", "object", "txbxContent", "del", "moveFrom", "pPrChange", "rPrChange", "tcPrChange", "rt", "Fallback":
		return true
	}
	return false
}

// isOn reads a property that is either on or off (17.17.4).
func isOn(n *node) bool { return !grid.Among(n.attribute("val"), "0 false off") }

func (w *wordReader) visit(n *node) error {
	if slices.ContainsFunc(n.path, isOmitted) {
		w.omits = w.omits || !slices.Contains(n.path, "pPr")
		return nil
	}
	tables := grid.Count(n.path, func(name string) bool { return name == "tbl" })
	switch name := n.name(); {
	case w.hidden && len(n.path) > 1 && n.path[len(n.path)-2] == "r" && name != "rPr":
		w.omits = true
	case n.kind == gosax.EventText && name == "t":
		w.text.WriteString(unescape(n.data))
	case n.kind == gosax.EventEnd && name == "p":
		w.closeParagraph(tables > 0)
	case n.kind == gosax.EventEnd && name == "tc" && tables == 1:
		w.row().Cells, w.span = append(w.row().Cells, make([]string, w.span)...), 0
	case n.kind != gosax.EventStart:
	case name == "gridSpan" && tables == 1:
		span, _ := strconv.Atoi(n.attribute("val"))
		w.span = min(max(span, 1), mostWordColumns) - 1
	case name == "r" || name == "vanish" || name == "strike" || name == "dstrike":
		w.hidden = name != "r" && (w.hidden || isOn(n))
	case name == "br" && n.attribute("type") == "page", name == "pageBreakBefore" && isOn(n):
		w.text.WriteString("\f")
	case name == "tbl" && tables == 1:
		w.Tables = append(w.Tables, []grid.Row{{At: grid.AtParagraph(w.number + 1)}})
	case name == "tr" && tables == 1:
		w.Tables[len(w.Tables)-1] = append(w.Tables[len(w.Tables)-1], grid.Row{At: grid.AtParagraph(w.number + 1)})
	case name == "tc" && tables == 1:
		w.row().Cells = append(w.row().Cells, "")
	case slices.Contains(n.path, "r"):
		w.text.WriteString(map[string]string{"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}[name])
	default:
		w.readStyle(n)
	}
	return nil
}

func (w *wordReader) readStyle(n *node) {
	switch n.name() {
	case "style":
		w.style = &wordStyle{}
		w.styles[n.attribute("styleId")] = w.style
	case "p":
		w.style, w.omits = &wordStyle{}, false
		w.text.Reset()
	case "name":
		w.style.name = n.attribute("val")
	case "pStyle":
		*w.style = *cmp.Or(w.styles[n.attribute("val")], &wordStyle{name: n.attribute("val")})
	case "numId":
		w.style.list = strings.TrimLeft(n.attribute("val"), "0") // 0 takes a style's numbering away.
	case "ilvl":
		w.style.level, _ = strconv.Atoi(n.attribute("val"))
	}
}

func (w *wordReader) row() *grid.Row {
	rows := w.Tables[len(w.Tables)-1]
	return &rows[len(rows)-1]
}

func (w *wordReader) closeParagraph(inTable bool) {
	w.number++
	at, text, style := grid.AtParagraph(w.number), strings.TrimSpace(strings.ReplaceAll(w.text.String(), "\f", "\n")), grid.Key(w.style.name)
	isItem := w.style.list != "" || strings.HasPrefix(style, "listnumber") || strings.HasPrefix(style, "listbullet")
	depth, _ := strconv.Atoi(strings.TrimPrefix(style, "heading"))
	list := ""
	switch {
	case inTable && len(w.row().Cells) > 0:
		w.row().Cells[len(w.row().Cells)-1] += text + "\n"
		return
	case strings.HasPrefix(style, "toc"), style == "caption", text == "" && (w.omits || isItem):
		return
	case text == "":
	case depth > 0 && depth < 10, style == "title", style == "subtitle":
		text = strings.Repeat("#", max(1, depth)) + " " + strings.ReplaceAll(text, "\n", " ")
	case isItem:
		level := min(max(w.style.level, 0), 8)
		if strings.HasPrefix(style, "list") && strings.IndexAny(style, "2345") > 0 { // "List Bullet 2" is a level down.
			level = max(level, 1)
		}
		if list = cmp.Or(w.style.list, style); level > 0 {
			list = w.list
		} else if w.list != "" && w.list != list { // The numbering starts again.
			w.Add(at, "")
		}
		text = strings.Repeat("    ", level) + "- " + strings.ReplaceAll(text, "\n", " ")
	default: // Outside a list, a new page starts a write-up.
		text = strings.ReplaceAll(strings.Trim(w.text.String(), " \t\n"), "\f", "\n\n")
	}
	w.list = list
	w.Add(at, text)
}
