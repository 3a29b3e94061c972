package corpus_test

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"
)

// docx returns a Word document with a body, and with the styles of a German Word.
func docx(body string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	must(io.WriteString(must(w.Create("word/document.xml")), `<w:document xmlns:w="w"><w:body>`+body+`</w:body></w:document>`))
	must(io.WriteString(must(w.Create("word/styles.xml")), `<w:styles xmlns:w="w"><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style></w:styles>`))
	check(w.Close())
	return out.String()
}

func paragraphs(properties string, texts ...string) (all string) {
	for _, text := range texts {
		all += "<w:p><w:pPr>" + properties + "</w:pPr><w:r><w:t>" + text + "</w:t></w:r></w:p>"
	}
	return all
}

func heading(text string) string { return paragraphs(`<w:pStyle w:val="berschrift1"/>`, text) }

func list(id string, items ...string) string {
	return paragraphs(`<w:numPr><w:ilvl w:val="0"/><w:numId w:val="`+id+`"/></w:numPr>`, items...)
}

// wordTable takes rows with commas between their cells.
func wordTable(rows ...string) string {
	all := "<w:tbl>"
	for _, row := range rows {
		all += "<w:tr><w:tc>" + strings.ReplaceAll(paragraphs("", strings.Split(row, ",")...), "</w:p><w:p>", "</w:p></w:tc><w:tc><w:p>") + "</w:tc></w:tr>"
	}
	return all + "</w:tbl>"
}

var docxBodies = []reading{
	{name: "paragraphs", content: paragraphs("", "a", "b", "c", "", "d", "e"), want: twoLists},
	{name: "numbering that starts again", content: list("1", "a", "b", "c") + list("2", "d", "e"), want: twoLists},
	{name: "headings", content: heading("tea") + list("1", "a", "b", "c") + heading("coffee") + list("1", "d", "e"), want: twoLists, note: skipped},
	{name: "names", content: paragraphs("", "Ann") + list("1", "a", "b", "c") + paragraphs("", "Bob") + list("1", "d", "e"), want: twoLists, note: skipped},
	{name: "sections", content: heading("Ingredients") + list("1", "tea") + heading("Method") + list("2", "a", "b"), want: "1: a | b", note: outside},
	{name: "links and tracked changes", want: "1: boil &amp; pour it | b", content: `<w:p><w:r><w:t>bo</w:t></w:r><w:hyperlink><w:r><w:t>il &amp;amp; </w:t></w:r></w:hyperlink>` +
		`<w:del><w:r><w:delText>x</w:delText></w:r></w:del><w:ins><w:r><w:t>pour it</w:t></w:r></w:ins><w:r><w:br/><w:t>b</w:t></w:r></w:p>`},
	{name: "a table for each test", want: twoLists,
		content: heading("one") + wordTable("No,Action,Expected", "1,a,x", "2,b,x", "3,c,x") + paragraphs("", "two") + wordTable("No,Action,Expected", "1,d,x", "2,e,x")},
	{name: "a table beside lists", content: wordTable("Author,Ann") + list("1", "a", "b"), want: "1: a | b", note: "skipped a table [tea.docx: paragraph 1]"},
	{name: "an interview", content: paragraphs("", "a: hi", "b: yes?", "a: tea"), want: hello},
	{name: "a deleted item, an empty one and a picture", want: "1: a | b | c | d | e", content: list("1", "a") + `<w:p><w:del><w:r><w:delText>x</w:delText></w:r></w:del></w:p>` +
		list("1", "b", "", "c") + `<w:p><w:r><w:drawing/></w:r></w:p>` + list("1", "d", "e")},
	{name: "hidden, struck and repeated runs", want: "1: a | b", content: paragraphs("", "a") + `<w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>x</w:t></w:r>` +
		`<w:r><w:rPr><w:strike/></w:rPr><w:t>x</w:t></w:r><w:r><w:rPr><w:strike w:val="0"/></w:rPr><w:t>b</w:t></w:r><mc:Fallback><w:r><w:t>b</w:t></w:r></mc:Fallback></w:p>`},
	{name: "a struck paragraph, with a break in it", want: "1: a | b", content: paragraphs("", "a") +
		`<w:p><w:r><w:rPr><w:dstrike/></w:rPr><w:t>x</w:t><w:br/><w:br/><w:t>x</w:t></w:r></w:p>` + paragraphs("", "b")},
	{name: "a page break", want: twoLists, content: paragraphs("", "a", "b", `c</w:t><w:br w:type="page"/><w:t>`, "d", "e")},
	{name: "a page break before", want: twoLists, content: paragraphs("", "a", "b", "c") + paragraphs("<w:pageBreakBefore/>", "d") + paragraphs("", "e")},
	{name: "merged cells", want: "1: a | b",
		content: strings.Replace(wordTable("id,mood,text", "1,a", "1,x,b"), "<w:tc><w:p><w:pPr></w:pPr><w:r><w:t>1", `<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr><w:p><w:r><w:t>1`, 1)},
	{name: "no text", content: "<w:p/>", fault: "no steps"},
}

func TestWordDocuments(t *testing.T) {
	readings := slices.Clone(docxBodies)
	for i := range readings {
		readings[i].content = docx(readings[i].content)
	}
	checkReadings(t, "tea.docx", append(readings, reading{name: "renamed text", content: teaText, fault: "not a Word document"}))
}
