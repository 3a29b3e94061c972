package corpus

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/scriptmodel/toolkit/internal/textfile"
)

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// readable reports whether a file in a folder is taken for input.
func readable(path string) bool {
	switch extension(path) {
	case "", ".txt", ".text", ".md", ".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".json", ".jsonl", ".ndjson", ".xml", ".xes":
		return true
	}
	return false
}

// readFile hands data to the reader of its format.
func (in Input) readFile(p *part, data []byte) error {
	ext := extension(p.path)
	switch ext {
	case ".xls", ".ods", ".numbers":
		return fmt.Errorf("%s files cannot be read: save it as .xlsx or CSV", ext)
	case ".doc", ".docx", ".odt", ".rtf", ".pdf":
		return fmt.Errorf("%s files cannot be read: save it as plain text", ext)
	case ".zip", ".gz":
		return errors.New("the file is compressed: unpack it first")
	}
	if len(data) > 0 && (ext == ".xlsx" || ext == ".xlsm" || bytes.HasPrefix(data, []byte("PK\x03\x04"))) {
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
	case ".xes":
		return in.readXES(p, text)
	case ".json", ".jsonl", ".ndjson":
		return in.readJSON(p, text)
	case ".csv", ".tsv", ".tab":
		return in.readCSV(p, text)
	}
	return in.readByContent(p, text)
}

// readByContent serves pipes and .txt, under which Excel also saves tables.
func (in Input) readByContent(p *part, text string) error {
	start := strings.TrimSpace(text)
	firstLine, _, _ := strings.Cut(start, "\n")
	switch {
	case strings.HasPrefix(start, "<?xml"), strings.HasPrefix(start, "<scripts"):
		return in.readXML(p, text)
	case strings.ContainsAny(start[:1], "[{") && (json.Valid([]byte(firstLine)) || json.Valid([]byte(start))):
		return in.readJSON(p, text)
	case in.TextColumn != "" || in.Layout != "" || in.isTable(text):
		return in.readCSV(p, text)
	}
	return in.readText(p, text)
}

// decode returns text that is not blank, with Unix line ends.
func decode(data []byte, encoding string) (string, error) {
	text, err := textfile.Decode(data, encoding)
	if err != nil {
		return "", err
	}
	text = unixLines(text)
	if strings.TrimSpace(text) == "" {
		return "", errors.New("the file is empty")
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > maxLines {
			return "", tooMany(atLine(number), "lines", maxLines)
		}
		if strings.ContainsRune(line, 0) {
			return "", fmt.Errorf("line %d has a NUL byte: the file is not text, or is UTF-16 without a byte-order mark; save it as UTF-8, or give --encoding utf-16le", number)
		}
	}
	return text, nil
}

// checkLines applies the limit on lines to the formats that are made of them.
func checkLines(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		if number++; len(line) > maxLineBytes {
			return fmt.Errorf("line %d is longer than the limit of %d MiB", number, maxLineBytes>>20)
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
