// Package decode turns a file of any format into a table. It knows nothing of what
// the columns mean, but for what the format itself says.
package decode

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/columns"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// A Decoder reads a file's content. Unless the format is binary, that is UTF-8 with
// Unix line ends.
type Decoder func(content string, want columns.Want) (*grid.Table, error)

// A format has a decoder, or else needs a package that brings one.
type format struct {
	extensions string
	decode     Decoder
	needs      string
	binary     bool
}

var formats = []*format{
	{extensions: ".csv .tsv .tab", decode: csvTable},
	{extensions: ".json .jsonl .jsonld .ndjson", decode: JSON},
	{extensions: ".xml", decode: scripts},
	{extensions: ".xlsx .xlsm", decode: workbook, binary: true},
	{extensions: ".docx", decode: word, binary: true},
	{extensions: ".md .markdown", needs: "markdown"},
	{extensions: ".srt .vtt", needs: "captions"},
	{extensions: ".parquet .pq", needs: "parquet", binary: true},
}

// Register is called by the package that a format needs, as it is initialized.
func Register(name string, decode Decoder) {
	formats[slices.IndexFunc(formats, func(f *format) bool { return f.needs == name })].decode = decode
}

func formatOf(extension string) *format {
	for _, f := range formats {
		if grid.Among(extension, f.extensions) {
			return f
		}
	}
	return &format{decode: plain}
}

// unpackedName returns a file's name without its folder, and without .gz.
func unpackedName(path string) string {
	name := filepath.Base(path)
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		return name[:len(name)-len(".gz")]
	}
	return name
}

func extension(path string) string { return strings.ToLower(filepath.Ext(unpackedName(path))) }

// Stem returns a file's name without its folder and extensions.
func Stem(path string) string {
	return strings.TrimSuffix(unpackedName(path), filepath.Ext(unpackedName(path)))
}

// Knows reports whether a file in a folder is taken for input.
func Knows(path string) bool {
	ext := extension(path)
	return ext == "" || formatOf(ext).extensions != "" || grid.Among(ext, ".txt .text .log .cha .xes")
}

// Path decodes a file on disk. Its errors leave out the file's name.
func Path(path string, left *int64, want columns.Want) (*grid.Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	defer file.Close() //nolint:errcheck // It was only read.
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	if size > *left {
		return nil, grid.ErrBytes
	}
	return File(path, file, size, left, want)
}

// File decodes what r holds. The path tells the format, unless the content does. The
// size is the file's, or 0 if that is unknown, and left counts down the bytes that
// all files together may have.
func File(path string, r io.Reader, size int64, left *int64, want columns.Want) (*grid.Table, error) {
	unpacked, err := disk.Unpack(r)
	if err != nil {
		return nil, err
	}
	head, err := unpacked.Peek(unpacked.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	start, _ := disk.Decode(head, want.Encoding) // Its faults come up again when all is read.
	ext, err := recognize(extension(path), start)
	if err != nil {
		return nil, err
	}
	if want.Encoding == "" {
		if want.Encoding, err = declaredEncoding(head); err != nil {
			return nil, err
		}
	}
	limited := &io.LimitedReader{R: unpacked, N: *left + 1}
	t, err := decode(ext, limited, size, want)
	if *left = limited.N - 1; *left < 0 {
		return nil, grid.ErrBytes
	}
	if err != nil {
		return nil, err
	}
	return t, t.Err
}

// rootElement matches the start of markup, up to the name of its first element.
var rootElement = grid.Pattern(`(?is)^(?:\s|<\?.*?\?>|<!--.*?-->)*<(?:!doctype\s+)?([a-z]+)[\s>/]`)

// cue matches the start of SubRip or WebVTT.
var cue = grid.Pattern(`^\s*(?:WEBVTT|\d+\s+[\d:,.]{5,} *--> *\d)`)

// recognize returns the extension that a file should have, by how it starts.
func recognize(ext, start string) (string, error) {
	root := ""
	if found := rootElement().FindStringSubmatch(start); found != nil && formatOf(ext).needs != "markdown" {
		root = strings.ToLower(found[1])
	}
	switch {
	case grid.Among(ext, ".xls .ods .numbers .sav .dta .rds .feather .arrow"):
		return "", fmt.Errorf("%s files cannot be read: save it as .xlsx or CSV", ext)
	case grid.Among(ext, ".doc .odt .rtf .pdf"):
		return "", fmt.Errorf("%s files cannot be read: save it as .docx or plain text", ext)
	case grid.Among(ext, ".zip .bz2 .xz .7z .zst .tar .tgz"):
		return "", errors.New("the file is an archive: unpack it first")
	case grid.Among(root, "html head meta title body div table p ol ul"), grid.Among(ext, ".html .htm .mht .mhtml"):
		return "", errors.New("the file is a web page (HTML), not data: download the file that the page shows, or save its text as plain text")
	case strings.HasPrefix(start, `{\rtf`), strings.HasPrefix(start, "%PDF-"):
		return "", errors.New("the file is RTF or PDF under another name: save it as plain text")
	case root == "log":
		return ".xes", nil
	case strings.HasPrefix(start, "PAR1\x15"):
		return ".parquet", nil
	case strings.HasPrefix(start, "PK\x03\x04") && ext != ".docx":
		return ".xlsx", nil
	case cue().MatchString(start):
		return ".srt", nil
	}
	return ext, nil
}

func decode(ext string, r io.Reader, size int64, want columns.Want) (t *grid.Table, err error) {
	f := formatOf(ext)
	switch {
	case want.Sheet != "" && !want.OneOfMany && !strings.HasPrefix(ext, ".xls"):
		return nil, fmt.Errorf("there is no sheet %s, since the file is not a workbook", grid.Quote(want.Sheet))
	case want.Pattern != "" && !f.binary:
		f = &format{decode: byPattern}
	case ext == ".xes" && want.Encoding == "": // A log is many times the size of its table, and so is not held whole.
		text, _ := disk.NewTextReader(r, "")
		return xes(text)
	case ext == ".xes":
		f = &format{decode: func(text string, _ columns.Want) (*grid.Table, error) { return xes(strings.NewReader(text)) }}
	case f.decode == nil:
		return nil, fmt.Errorf(`to read %s files, import _ "github.com/scriptmodel/toolkit/scriptmodel/corpus/%s"`, ext, f.needs)
	}
	var all strings.Builder
	all.Grow(int(size))
	if _, err := bufio.NewReader(r).WriteTo(&all); err != nil || all.Len() > grid.MaxBytes {
		return nil, err
	}
	content := all.String()
	if !f.binary || content == "" {
		if content, err = asText(content, want.Encoding); err != nil {
			return nil, err
		}
	}
	if f.binary || f.needs != "" {
		defer func() {
			// The libraries trust a file's indices, and panic on some bad ones.
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the file is damaged: %v", cause)
			}
		}()
	}
	return f.decode(content, want)
}

// asText returns text that is not blank, with Unix line ends.
func asText(content, encoding string) (string, error) {
	text, err := disk.Decode(content, encoding)
	if err != nil {
		return "", err
	}
	text = disk.UnixLines(text)
	switch nul := strings.IndexByte(text, 0); {
	case strings.TrimSpace(text) == "":
		return "", errors.New("the file is empty")
	case nul >= 0:
		return "", fmt.Errorf("line %d has a NUL byte: the file is not text, or is UTF-16 without a byte-order mark; "+
			"save it as UTF-8, or give --encoding utf-16le", 1+strings.Count(text[:nul], "\n"))
	case strings.Count(text, "\n") > grid.MaxRows:
		return "", grid.TooMany(grid.Place{}, "lines", grid.MaxRows)
	}
	return text, nil
}

// CheckLines applies the limit on a line's length to the formats that are made of lines.
func CheckLines(text string) error {
	number := 0
	for line := range strings.Lines(text) {
		if number++; len(line) > grid.MaxLineBytes {
			return fmt.Errorf("line %d is longer than the limit of %d MiB", number, grid.MaxLineBytes>>20)
		}
	}
	return nil
}
