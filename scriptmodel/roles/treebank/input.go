package treebank

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
)

// Limits, which leave room for some millions of words.
const (
	maxBytes     = 256 << 20 // of all files together
	maxLineBytes = 1 << 20
)

// An Input is a Source that reads files, each in the format that its columns
// show: CoNLL-U with or without PropBank columns, CoNLL-U Plus, CoNLL-2008 or
// CoNLL-2009. They may be compressed with gzip.
type Input struct {
	Paths []string
	// PredictedSyntax takes the lemmas, tags and trees of a CoNLL-2009 file
	// from its predicted columns. The other formats hold one tree only.
	PredictedSyntax bool
	// Encoding is the WHATWG name, such as "windows-1252", of files that are
	// neither UTF-8 nor UTF-16 with a byte-order mark.
	Encoding string
}

// Files returns a Source that reads the files, in order, as one treebank.
func Files(paths ...string) Input { return Input{Paths: paths} }

// Load reads the files. An error names the file and the line.
func (in Input) Load() (*Treebank, error) {
	if len(in.Paths) == 0 {
		return nil, errors.New("no file of parsed sentences was named")
	}
	var size int64
	for _, path := range in.Paths {
		if info, err := os.Stat(path); err == nil { // Reading reports a file that cannot be measured.
			if size += info.Size(); size > maxBytes {
				return nil, tooLarge(path)
			}
		}
	}
	t, names, left := &Treebank{}, make([]string, len(in.Paths)), maxBytes
	for i, path := range in.Paths {
		data, err := disk.ReadBytes(path, maxBytes)
		if left -= len(data); left < 0 {
			return nil, tooLarge(path)
		}
		text, encodingErr := disk.Decode(data, in.Encoding)
		if err := cmp.Or(err, encodingErr); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if err := (&reader{name: path, predicted: in.PredictedSyntax, into: t}).read(text); err != nil {
			return nil, err
		}
		names[i] = filepath.Base(path)
	}
	t.Origin = strings.Join(names, ", ")
	return t, nil
}

func tooLarge(path string) error {
	return fmt.Errorf("%s takes the input past %d MiB, which is the limit", path, maxBytes>>20)
}

// FromText reads the content of one file. Errors and Origin call it name.
func FromText(name, text string) (*Treebank, error) {
	t := &Treebank{Origin: name}
	if err := (&reader{name: name, into: t}).read(text); err != nil {
		return nil, err
	}
	return t, nil
}

// A reader gathers the lines of one file into sentences.
type reader struct {
	name      string
	predicted bool
	into      *Treebank

	format   *format // nil until the first token
	line     int
	rows     []row // of the sentence being read
	unmarked bool  // a comment says that PropBank left the sentence out
	ragged   []int // first lines of sentences with too few or too many role columns
}

// A row is a line of a token, or of an empty node.
type row struct {
	line  int
	id    string
	cells []string
}

func (r *reader) read(text string) error {
	before := len(r.into.Sentences)
	text = disk.UnixLines(text)
	for line := range strings.Lines(text) {
		r.line++
		if err := r.readLine(line, text); err != nil {
			return err
		}
		text = text[len(line):]
	}
	if err := r.endSentence(); err != nil {
		return err
	}
	if len(r.into.Sentences) == before {
		return fmt.Errorf("%s has no sentences", r.name)
	}
	if len(r.ragged) > 0 {
		r.into.Notes = append(r.into.Notes, fmt.Sprintf(
			"%s:%d: the role columns do not match the predicates (sentences like this: %d); missing cells were read as empty, and spare ones left out",
			r.name, r.ragged[0], len(r.ragged)))
	}
	return nil
}

// readLine is also given the text from its line on.
func (r *reader) readLine(line, text string) error {
	// Files that were joined with cat keep a byte-order mark at each seam.
	line = strings.TrimLeft(strings.TrimRight(line, "\n"), " \ufeff")
	switch {
	case len(line) > maxLineBytes:
		return r.errorf(r.line, "the line is longer than %d MiB, which is the limit", maxLineBytes>>20)
	case strings.TrimSpace(line) == "":
		return r.endSentence()
	case line[0] == '#':
		return r.readComment(line[1:])
	}
	token := row{line: r.line, cells: split(line)}
	if token.id = token.cells[0]; r.format != nil {
		token.id = cmp.Or(token.cell(r.format.id), blank)
	}
	if isIDPair(token.id, "-") { // a multiword token only repeats the words that follow
		return nil
	}
	if r.format == nil {
		var err error
		if r.format, err = detect(token.cells, text, r.predicted); err != nil {
			return r.errorf(r.line, "%w", err)
		}
	}
	if len(token.cells) < r.format.columns {
		return r.errorf(r.line, "%s has at least %d columns, but this line has %d", r.format.name, r.format.columns, len(token.cells))
	}
	r.rows = append(r.rows, token)
	if len(r.rows) > maxTokens {
		return r.errorf(r.line, "%w", errLongSentence)
	}
	return nil
}

func (r *reader) readComment(comment string) error {
	name, value, _ := strings.Cut(comment, "=")
	switch strings.TrimSpace(name) {
	case "propbank":
		r.unmarked = r.unmarked || strings.TrimSpace(value) == "no-up"
	case "global.columns":
		err := r.endSentence()
		if err != nil {
			return err
		}
		if r.format, err = declared(strings.Fields(value), r.predicted); err != nil {
			return r.errorf(r.line, "%w", err)
		}
	}
	return nil
}

// split cuts a line at tabs, or else at spaces. An empty cell reads as "_".
func split(line string) []string {
	if !strings.Contains(line, "\t") {
		return strings.Fields(line)
	}
	cells := strings.Split(line, "\t")
	for i, cell := range cells {
		if cells[i] = strings.TrimSpace(cell); cells[i] == "" {
			cells[i] = blank
		}
	}
	return cells
}

func (r *reader) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", r.name, line, fmt.Errorf(format, args...))
}
