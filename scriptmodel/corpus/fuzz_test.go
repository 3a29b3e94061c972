package corpus_test

import (
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func FuzzCSV(f *testing.F) {
	fuzzReader(f, "a.csv", longReadings, wideReadings, timeReadings, cellReadings, surveyReadings)
}
func FuzzText(f *testing.F) {
	fuzzReader(f, "a.txt", textReadings, wordReadings, talkReadings, sectionReadings, markReadings)
}
func FuzzJSON(f *testing.F) { fuzzReader(f, "a.json", jsonReadings, nestedReadings, chatReadings) }
func FuzzXES(f *testing.F)  { fuzzReader(f, "a.xes", xesReadings, logReadings) }
func FuzzXML(f *testing.F)  { fuzzReader(f, "a.xml", xmlReadings, []reading{{content: segmentedXML}}) }

func fuzzReader(f *testing.F, file string, seeds ...[]reading) {
	for _, readings := range seeds {
		for _, r := range readings {
			f.Add(r.content)
		}
	}
	f.Fuzz(func(t *testing.T, content string) { checkAnyInput(t, corpus.Input{}, file, content) })
}

func FuzzNamedColumns(f *testing.F) {
	f.Add("esd,text,s,m\n1,boil water,heat,water=liquid\n", "", "s", "m", false)
	f.Add(qualtrics, "Q3", "", "", true)
	f.Fuzz(func(t *testing.T, content, text, seed, mentions string, wide bool) {
		in := corpus.Input{TextColumn: text, SeedColumn: seed, GoldMentionsColumn: mentions}
		if wide {
			in.Layout = corpus.Wide
		}
		checkAnyInput(t, in, "a.csv", content)
	})
}

// FuzzSheet changes a sheet's XML, as changes to the archive would get no
// further than its checksums.
func FuzzSheet(f *testing.F) {
	book := workbook("Data", longCSV)
	rewrite(book, func(sheet string) string {
		f.Add(sheet[strings.Index(sheet, "<sheetData>"):])
		return sheet
	})
	f.Fuzz(func(t *testing.T, sheet string) {
		checkAnyInput(t, corpus.Input{}, "a.xlsx", rewrite(book, func(string) string { return "<worksheet>" + sheet }))
	})
}

func FuzzWord(f *testing.F) {
	for _, r := range docxBodies {
		f.Add(r.content)
	}
	f.Fuzz(func(t *testing.T, body string) { checkAnyInput(t, corpus.Input{}, "a.docx", docx(body)) })
}

// checkAnyInput wants an error that names the file, or else a valid corpus
// that is read back unchanged from its own table.
func checkAnyInput(t *testing.T, in corpus.Input, file, content string) {
	c, err := in.Read(file, strings.NewReader(content))
	if err != nil {
		checkError(t, err, file+": ")
		return
	}
	if err := c.Validate(); err != nil {
		t.Fatal(err)
	}
	for _, esd := range c.ESDs {
		for i := range esd.Steps {
			esd.Steps[i].Speaker, esd.Steps[i].Activity = "", false
		}
	}
	saved := string(must(table.CSV(c.Table().Select([]string{"esd", "position", "text"}))))
	if again := read(t, corpus.Input{}, "saved.csv", saved); outline(again) != outline(c) {
		t.Errorf("%q was read back as %q", outline(c), outline(again))
	}
}
