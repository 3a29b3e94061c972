package corpus_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

// check is for the making of samples, where an error is a fault of the test.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

// workbook returns an xlsx file of sheets, given as name and CSV in turn.
// Numbers are stored as numbers.
func workbook(sheets ...string) string {
	book := excelize.NewFile()
	check(book.SetSheetName("Sheet1", sheets[0]))
	for sheet := range slices.Chunk(sheets, 2) {
		must(book.NewSheet(sheet[0]))
		reader := csv.NewReader(strings.NewReader(sheet[1]))
		reader.FieldsPerRecord = -1
		for i, record := range must(reader.ReadAll()) {
			cells := make([]any, len(record))
			for j, cell := range record {
				cells[j] = cell
				if n, err := strconv.Atoi(cell); err == nil && cell[0] != '0' {
					cells[j] = n
				}
			}
			check(book.SetSheetRow(sheet[0], fmt.Sprint("A", i+1), &cells))
		}
	}
	return must(book.WriteToBuffer()).String()
}

const firstSheet = "xl/worksheets/sheet1.xml"

// rewrite returns a workbook with its first sheet changed.
func rewrite(book string, change func(string) string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, file := range must(zip.NewReader(strings.NewReader(book), int64(len(book)))).File {
		if file.Name != firstSheet {
			check(w.Copy(file))
			continue
		}
		must(io.WriteString(must(w.Create(firstSheet)), change(string(must(io.ReadAll(must(file.Open())))))))
	}
	check(w.Close())
	return out.String()
}

func TestWorkbooks(t *testing.T) {
	long, both := workbook("Data", longCSV), workbook("May", "esd,text\n1,a\n", "June", wideCSV)
	checkReadings(t, "tea.xlsx", []reading{
		{name: "long", content: long},
		{name: "wide", content: workbook("Data", wideCSV)},
		{name: "title and margin", content: workbook("Data", ",Tea survey\n,\n,"+strings.ReplaceAll(longCSV, "\n", "\n,")+"\n")},
		{name: "a question above its boxes", content: workbook("Data", "Respondent ID,Your steps\n,Step 1,Step 2,Step 3\n"+wideRows)},
		{name: "cover sheet", content: workbook("Read me", "Collected in March\n", "Data", longCSV)},
		{name: "chosen sheet", content: both, input: corpus.Input{Sheet: "june"}},
		{name: "text stays text", content: workbook("Data", "esd,text\n007,null\n007,=1+1\n"), want: "007: null | =1+1", note: "kept a step"},

		{name: "two sheets", content: both, fault: `"May", "June" may all hold steps: choose one, as with --sheet May`},
		{name: "unknown sheet", content: both, input: corpus.Input{Sheet: "July"}, fault: `no sheet "July"`},
		{name: "bad cell", content: workbook("Data", longCSV+"2,x,leave\n"), fault: `sheet "Data": row 7: the position "x"`},
		{name: "renamed CSV", content: longCSV, fault: "not an xlsx workbook"},
		{name: "cut short", content: long[:len(long)/2], fault: "it is damaged"},
		{name: "sheet cut short", fault: "malformed XML",
			content: rewrite(long, func(sheet string) string { return sheet[:strings.LastIndex(sheet, "<row")] })},
	})
	checkReadings(t, "tea", []reading{{name: "by its content", content: long}})
	checkReadings(t, "tea.xls", []reading{{name: "old Excel", content: "x", fault: "save it as .xlsx or CSV"}})
}

func TestAHiddenSheetNeverWins(t *testing.T) {
	book := must(excelize.OpenReader(strings.NewReader(workbook("Answers", "id,Q1,Q2,Q3\n"+wideRows, "Old", "esd,text\n1,a\n"))))
	check(book.SetSheetVisible("Old", false))
	content := must(book.WriteToBuffer()).String()
	checkReadings(t, "tea.xlsx", []reading{
		{name: "visible", content: content},
		{name: "named", content: content, input: corpus.Input{Sheet: "Old"}, want: "1: a"},
	})
}

func TestIDsAreReadInFullAndNotAsShown(t *testing.T) {
	const minutes, scientific, second = 22, 11, 1.0 / 86400 // Built-in formats, and a second in days.
	for want, c := range map[string]struct {
		format   int
		one, two float64
	}{
		"2024-03-09 12:00:00: a | b\n2024-03-09 12:00:01: c | d": {minutes, 45360.5, 45360.5 + second},
		"11400000001: a | b\n11400000002: c | d":                 {scientific, 11400000001, 11400000002},
	} {
		book := must(excelize.OpenReader(strings.NewReader(workbook("Data", "id,text\n0,a\n0,b\n0,c\n0,d\n"))))
		for i, id := range []float64{c.one, c.one, c.two, c.two} {
			check(book.SetCellValue("Data", fmt.Sprint("A", i+2), id))
		}
		check(book.SetCellStyle("Data", "A2", "A5", must(book.NewStyle(&excelize.Style{NumFmt: c.format}))))
		checkOutline(t, read(t, corpus.Input{}, "a.xlsx", must(book.WriteToBuffer()).String()), want)
	}
}

func TestNumberFormatsThatAreNoDates(t *testing.T) {
	for format, want := range map[string]string{
		`#,##0.00\ _D_M`: "1.5", `0.0*s`: "1.5", `General" days"`: "1.5", `0.00E+00`: "1.5", `[h]:mm:ss`: "36:00:00", `[mm]:ss`: "2160:00",
	} {
		book := must(excelize.OpenReader(strings.NewReader(workbook("Data", "id,text,cost\n1,a,0\n"))))
		check(book.SetCellValue("Data", "C2", 1.5))
		check(book.SetCellStyle("Data", "C2", "C2", must(book.NewStyle(&excelize.Style{CustomNumFmt: &format}))))
		got := read(t, corpus.Input{}, "a.xlsx", must(book.WriteToBuffer()).String()).Values(0, 0)[0]
		if got != want {
			t.Errorf("1.5 as %s was read as %s, want %s", format, got, want)
		}
	}
}
