package corpus_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const mebibyte = 1 << 20

// An excess is a file beyond a limit. It is made only when it is needed.
type excess struct {
	file    string
	content func() string
	fault   string
}

func repeated(start, piece string, n int) func() string {
	return func() string { return start + strings.Repeat(piece, n) }
}

func inSheet(content func() string) func() string {
	return func() string {
		return rewrite(workbook("Data", longCSV), func(sheet string) string {
			return strings.Replace(sheet, "</sheetData>", content()+"</sheetData>", 1)
		})
	}
}

// unpacksTo returns an archive whose one member declares the given size.
func unpacksTo(size uint64) func() string {
	return func() string {
		var out bytes.Buffer
		w := zip.NewWriter(&out)
		must(w.CreateRaw(&zip.FileHeader{Name: firstSheet, Method: zip.Deflate, UncompressedSize64: size}))
		check(w.Close())
		return out.String()
	}
}

var excesses = []excess{
	{"line.txt", repeated("a\n", "a", 2*mebibyte), "line 2 is longer than the limit of 1 MiB"},
	{"line.csv", repeated("esd,text\n", ",", 2*mebibyte), "line 2 is longer than the limit of 1 MiB"},
	{"quote.csv", repeated("esd,text\n1,a\n1,\"", strings.Repeat("a", 999)+"\n", 6000), "line 3: a cell opens a quote"},
	{"tag.xml", repeated(`<script id="`, "a", 4*mebibyte), "longer than the limit of 1 MiB"},
	{"step.txt", repeated("b\n", "a", 10_001), "line 2: the step is longer than the limit of 10000 bytes"},
	{"story.txt", repeated("", "a", 500_001), "line 1: the paragraph is longer than the limit of 500000 bytes"},
	{"nesting.json", repeated("", "[", mebibyte), "exceeded max depth"},
	{"objects.json", func() string { return strings.Repeat(`{"a":`, 99) + "1" + strings.Repeat("}", 99) }, "deeper than the limit of 32"},
	{"nesting.xml", repeated("", "<a>", mebibyte), "deeper than the limit of 32"},
	{"nesting.xes", repeated("", "<a>", mebibyte), "deeper than the limit of 32"},
	{"nesting.xlsx", inSheet(repeated("", "<a>", 100)), "deeper than the limit of 32"},
	{"esd.txt", repeated("", "b\n", 5001), "line 5001: the write-up that starts at line 1 has more steps than the limit of 5000"},
	{"esd.csv", repeated("esd,text\n", "1,a\n", 5001), "more steps than the limit of 5000"},
	{"esd.json", func() string { return "[" + strings.Repeat("1,", 5000) + "1]" }, "more steps than the limit of 5000"},
	{"esd.xml", func() string { return "<script>" + strings.Repeat("<item>a</item>", 5001) + "</script>" }, "more steps than the limit of 5000"},
	{"steps.txt", repeated("", "a\n", 5_000_001), "more steps than the limit of 5000000"},
	{"steps.csv", repeated("esd,text\n", "1,a\n", 5_000_001), "more steps than the limit of 5000000"},
	{"columns.csv", repeated("esd,text", ",a", 5000), "more columns than the limit of 4096"},
	{"unpacked.xlsx", unpacksTo(1 << 40), "unpacks to more than the limit of 256 MiB"},
	{"unpacked.docx", unpacksTo(1 << 40), "unpacks to more than the limit of 256 MiB"},
	{"rows.xlsx", inSheet(repeated("", `<row r="2000000000"/>`, 1)), "row number exceeds"},
	{"cells.xlsx", inSheet(func() string { return "<row>" + strings.Repeat("<c><v>1</v></c>", 20_000) + "</row>" }), "more columns than the limit"},
	{"lines.txt", repeated("a", "\n", 10_000_001), "more lines than the limit"},
}

// fileVariable names the file that a child of the test process is to read.
const fileVariable = "CORPUS_TEST_FILE"

// Each file is read by a process of its own, which the kernel holds to a cap.
func TestLimitsHoldUnderAMemoryCap(t *testing.T) {
	if path := os.Getenv(fileVariable); path != "" {
		_, err := corpus.Files(path).Load()
		fmt.Println(err)
		return
	}
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("writes large files, and needs Linux's limit on a process's data")
	}
	const capKiB = 1 << 20
	for _, e := range excesses {
		t.Run(e.file, func(t *testing.T) {
			child := exec.Command("sh", "-c", fmt.Sprintf(`ulimit -d %d && exec "$0" -test.run=UnderAMemoryCap`, capKiB), os.Args[0])
			child.Env = append(os.Environ(), fileVariable+"="+filepath.Join(folder(t, e.file, e.content()), e.file))
			out, err := child.CombinedOutput()
			if err != nil || !strings.Contains(string(out), e.file+": ") || !strings.Contains(string(out), e.fault) {
				t.Errorf("want %q, got %v: %.500s", e.fault, err, out)
			}
			t.Logf("refused after %v of CPU time", child.ProcessState.UserTime()+child.ProcessState.SystemTime())
		})
	}
}

func TestInputAtTheLimitsIsRead(t *testing.T) {
	c := read(t, corpus.Input{}, "a.txt", strings.Repeat("b\n", corpus.MaxStepsPerESD-1)+strings.Repeat("a", 10_000))
	if c.NumSteps() != corpus.MaxStepsPerESD {
		t.Errorf("read %d steps", c.NumSteps())
	}
}

func TestFilesShareTheLimitOnSize(t *testing.T) {
	dir := folder(t, "a.txt", strings.Repeat(" ", 1000)+"boil", "b.txt", "")
	check(os.Truncate(filepath.Join(dir, "b.txt"), 1024*mebibyte-1000))
	_, err := corpus.Files(dir).Load()
	checkError(t, err, "b.txt: the input is larger than the limit")
}
