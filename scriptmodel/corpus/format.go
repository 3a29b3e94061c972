package corpus

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// unpackedName returns a file's name without its folder, and without .gz.
func unpackedName(path string) string {
	name := filepath.Base(path)
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		return name[:len(name)-len(".gz")]
	}
	return name
}

func extension(path string) string { return strings.ToLower(filepath.Ext(unpackedName(path))) }

func stem(path string) string {
	return strings.TrimSuffix(unpackedName(path), filepath.Ext(unpackedName(path)))
}

// readable reports whether a file in a folder is taken for input.
func readable(path string) bool {
	return slices.Contains([]string{
		"", ".txt", ".text", ".md", ".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".json", ".jsonl", ".jsonld", ".ndjson", ".xml", ".xes",
	}, extension(path))
}

// rootElement matches the start of markup, up to the name of its first element.
var rootElement = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?is)^(?:\s|<\?.*?\?>|<!--.*?-->)*<(?:!doctype\s+)?([a-z]+)[\s>/]`)
})

// open returns a file's content unpacked, and the root element if it is markup.
func (in Input) open(path string, r io.Reader) (content *bufio.Reader, root string, err error) {
	switch ext := extension(path); ext {
	case ".xls", ".ods", ".numbers", ".sav", ".dta", ".rds", ".parquet":
		return nil, "", fmt.Errorf("%s files cannot be read: save it as .xlsx or CSV", ext)
	case ".doc", ".docx", ".odt", ".rtf", ".pdf":
		return nil, "", fmt.Errorf("%s files cannot be read: save it as plain text", ext)
	case ".zip", ".bz2", ".xz", ".7z", ".zst", ".tar", ".tgz":
		return nil, "", errors.New("the file is an archive: unpack it first")
	}
	if content, err = disk.Unpack(r); err != nil {
		return nil, "", err
	}
	head, err := content.Peek(content.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, "", err
	}
	start, _ := disk.Decode(head, in.Encoding) // Its faults come up again when all is read.
	if found := rootElement().FindStringSubmatch(start); found != nil {
		root = strings.ToLower(found[1])
	}
	if slices.Contains(strings.Fields("html head meta title body div table p ol ul"), root) ||
		slices.Contains([]string{".html", ".htm", ".mht", ".mhtml"}, extension(path)) {
		return nil, "", errors.New("the file is a web page (HTML), not data: download the file that the page shows, or save its text as plain text")
	}
	if strings.HasPrefix(start, `{\rtf`) || strings.HasPrefix(start, "%PDF-") {
		return nil, "", errors.New("the file is RTF or PDF under another name: save it as plain text")
	}
	return content, root, nil
}

// readFile hands a file's content to the reader of its format.
func (in Input) readFile(p *part, r io.Reader) error {
	content, root, err := in.open(p.path, r)
	if err != nil {
		return err
	}
	if in.Encoding == "" {
		if in.Encoding, err = grid.DeclaredEncoding(content); err != nil {
			return err
		}
	}
	ext := extension(p.path)
	if root == "log" || ext == ".xes" {
		return in.readXES(p, content)
	}
	data, err := disk.ReadAll(content, limit.Bytes)
	if err != nil {
		return err
	}
	if p.bytes += len(data); p.bytes > limit.Bytes {
		return fmt.Errorf("the files together are larger than the limit of %d MiB", limit.Bytes>>20)
	}
	if isWorkbook(p.path, data) {
		return in.readWorkbook(p, data)
	}
	if in.Sheet != "" && !p.oneOfMany {
		return fmt.Errorf("there is no sheet %s, since the file is not a workbook", quote(in.Sheet))
	}
	text, err := decode(data, in.Encoding)
	if err != nil {
		return err
	}
	switch ext {
	case ".xml":
		return in.readXML(p, text)
	case ".json", ".jsonl", ".jsonld", ".ndjson":
		return in.readJSON(p, text)
	case ".csv", ".tsv", ".tab":
		return in.readCSV(p, text)
	}
	return in.readByContent(p, text)
}

func isWorkbook(path string, data []byte) bool {
	return len(data) > 0 && (extension(path) == ".xlsx" || extension(path) == ".xlsm" || bytes.HasPrefix(data, []byte("PK\x03\x04")))
}

// gap matches what is between the columns of a printed table, or of R's write.table.
var gap = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`  +|" "`) })

// readByContent serves pipes and .txt, under which Excel also saves tables.
func (in Input) readByContent(p *part, text string) error {
	start := strings.TrimSpace(text)
	firstLine, _, _ := strings.Cut(start, "\n")
	switch {
	case strings.HasPrefix(start, "<?xml"), strings.HasPrefix(start, "<scripts"):
		return in.readXML(p, text)
	case strings.ContainsAny(start[:1], "[{") && (json.Valid([]byte(firstLine)) || json.Valid([]byte(start))):
		return in.readJSON(p, text)
	}
	if err := checkLines(text); err != nil {
		return err
	}
	if in.TextColumn != "" || in.Layout != "" || in.isTable(text) {
		if err := in.readCSV(p, text); err != nil {
			return fmt.Errorf("read as a table: %w", err)
		}
		return nil
	}
	if names := gap().Split(firstLine, -1); len(names) > 1 && columns.Weigh(names, columns.Want{}, false) >= columns.Certain {
		return errors.New("the file is a table with spaces between its columns: save it with tabs or commas")
	}
	return in.readText(p, text)
}

// decode returns text that is not blank, with Unix line ends.
func decode(data []byte, encoding string) (string, error) {
	text, err := disk.Decode(data, encoding)
	if err != nil {
		return "", err
	}
	text = disk.UnixLines(text)
	if strings.TrimSpace(text) == "" {
		return "", errors.New("the file is empty")
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > limit.Lines {
			return "", limit.TooMany(message.Line(number), "lines", limit.Lines)
		}
		if strings.ContainsRune(line, 0) {
			return "", fmt.Errorf("line %d has a NUL byte: the file is not text, or is UTF-16 without a byte-order mark; "+
				"save it as UTF-8, or give --encoding utf-16le", number)
		}
	}
	return text, nil
}

// checkLines applies the limit on lines to the formats that are made of them.
func checkLines(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		if number++; len(line) > limit.LineBytes {
			return fmt.Errorf("line %d is longer than the limit of %d MiB", number, limit.LineBytes>>20)
		}
	}
	return nil
}

// refuseLabels keeps a named column from being ignored in a format without any.
func (in Input) refuseLabels(format string) error {
	for _, name := range []string{in.SeedColumn, in.GoldColumn, in.GoldMentionsColumn} {
		if name != "" {
			return fmt.Errorf("%s has no column %s: labels need a table with a row per step", format, quote(name))
		}
	}
	return nil
}
