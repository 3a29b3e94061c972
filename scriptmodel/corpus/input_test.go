package corpus_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func TestEveryFormatInEveryEncoding(t *testing.T) {
	encodings := map[string]encoding.Encoding{
		"UTF-8":        unicode.UTF8,
		"UTF-8 BOM":    unicode.UTF8BOM,
		"UTF-16LE":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"Windows-1252": charmap.Windows1252,
	}
	named := map[string]string{"Windows-1252": "windows-1252"}
	for file, content := range map[string]string{"a.csv": longCSV, "wide.csv": wideCSV, "a.txt": teaText, "a.jsonl": teaRecords, "a.xml": teaXML} {
		for name, e := range encodings {
			for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
				saved := must(e.NewEncoder().String(strings.ReplaceAll(content, "\n", lineEnd)))
				checkReadings(t, file, []reading{{name: file + " " + name, content: saved, input: corpus.Input{Encoding: named[name]}}})
			}
		}
	}
}

func TestAccents(t *testing.T) {
	deep := strings.Repeat("\n", 100_000) + teaText
	checkReadings(t, "tea.txt", []reading{
		{name: "first one deep in UTF-8", content: deep},
		{name: "first one deep in Windows-1252", content: must(charmap.Windows1252.NewEncoder().String(deep)), fault: "line 100005 is not UTF-8"},
		{name: "stored apart, as on a Mac", content: strings.ReplaceAll(teaText, "é", "e\u0301")},
		{name: "mixed encodings", content: teaText + deep + "caf\xe9", fault: "--encoding"},
		{name: "UTF-16 without a mark", content: "b\x00o\x00i\x00l\x00", fault: "UTF-16 without a byte-order mark"},
	})
}

func TestFolderWithAFilePerWriteUp(t *testing.T) {
	c, err := corpus.Files(folder(t,
		"p10.txt", "go to the café\n\npay\n",
		"p2.txt", "1. boil\n2. pour\n",
		"p3.csv", "step,text\n2,drink\n1,stir\n",
		"p4.json", `["sip"]`,
		"README.md", "About this folder", "photo.jpg", "x", ".DS_Store", "\x00", "~$p3.xlsx", "\x00",
	)).Load()
	if err != nil {
		t.Fatal(err)
	}
	checkOutline(t, c, "p2: boil | pour\np3: stir | drink\np4: sip\np10: go to the café | pay")
	checkNote(t, c, `"README.md", "photo.jpg"`)
}

func TestFilesThatShareIDsKeepTheirESDsApart(t *testing.T) {
	dir := folder(t, "may.csv", "esd,text\n1,a\n1,b\n", "june.csv", "esd,text\n1,c\n")
	c, err := corpus.Files(filepath.Join(dir, "may.csv"), filepath.Join(dir, "june.csv")).Load()
	if err != nil {
		t.Fatal(err)
	}
	checkOutline(t, c, "may:1: a | b\njune:1: c")
	if c.Origin != "2 files" {
		t.Errorf("the origin is %q", c.Origin)
	}
}

func TestPathsThatCannotBeRead(t *testing.T) {
	dir := folder(t, "a.txt", "boil", "b.txt", "")
	for fault, in := range map[string]corpus.Input{
		"no input files":           corpus.Files(),
		"the folder has no file":   corpus.Files(t.TempDir()),
		"a.txt: the file is given": corpus.Files(dir, filepath.Join(dir, "a.txt")),
		"b.txt: the file is empty": corpus.Files(dir),
		"must be long or wide":     {Paths: []string{dir}, Layout: "tall"},
	} {
		_, err := in.Load()
		checkError(t, err, fault)
	}
	_, err := corpus.Files(filepath.Join(dir, "c.txt")).Load()
	if checkError(t, err, "c.txt: "); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v is not fs.ErrNotExist", err)
	}
}

func TestANoteOnManyFilesIsGivenOnce(t *testing.T) {
	const table = "step,text\n1,boil\n2,\n3,pour\n"
	c := must(corpus.Files(folder(t, "a.csv", table, "b.csv", table, "c.csv", table)).Load())
	checkNote(t, c, "skipped a step without text (3 times) [a.csv")
	if len(c.Notes) != 1 {
		t.Errorf("the notes are %q", c.Notes)
	}
}

func TestAnEncodingLeavesTheUTF8FilesOfAFolderAlone(t *testing.T) {
	dir := folder(t, "a.txt", "go to the café\npay", "b.txt", "go to the caf\xe9\npay", "c.xes", trace(event("café")))
	checkOutline(t, must(corpus.Input{Paths: []string{dir}, Encoding: "windows-1252"}.Load()), "a: go to the café | pay\nb: go to the café | pay\nann: café")
}

func TestAFormatThatNeedsAnImportSaysSo(t *testing.T) {
	for file, name := range map[string]string{"a.md": "markdown", "a.srt": "captions", "a.parquet": "parquet"} {
		_, err := corpus.Input{}.Read(file, strings.NewReader("boil"))
		checkError(t, err, `import _ "github.com/scriptmodel/toolkit/scriptmodel/corpus/`+name)
	}
}
