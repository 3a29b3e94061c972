package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// NewTextReader returns r's text as UTF-8 without a byte-order mark. A mark decides
// the encoding; without one it is that of the WHATWG name, or UTF-8 for "".
// Nothing is guessed: at bytes that are not such text, reading fails with an
// [EncodingError].
func NewTextReader(r io.Reader, name string) (io.Reader, error) {
	checked := &checkedReader{line: 1}
	decoder := transform.Transformer(transform.Nop)
	if name != "" {
		e, err := htmlindex.Get(name)
		if err != nil || e == encoding.Replacement {
			return nil, fmt.Errorf("there is no encoding %q: give a WHATWG name, such as windows-1252, windows-1251, shift_jis or gbk", name)
		}
		if e != unicode.UTF8 {
			decoder, checked.name = e.NewDecoder(), name
		}
	}
	checked.source = transform.NewReader(r, transform.Chain(unicode.BOMOverride(decoder), encoding.UTF8Validator))
	return checked, nil
}

// Decode returns all of data, as [NewReader] reads it.
func Decode(data []byte, name string) (string, error) {
	r, err := NewTextReader(bytes.NewReader(data), name)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.Grow(len(data))
	_, err = io.Copy(&text, r)
	return text.String(), err
}

// An EncodingError says which line is not text in the encoding that was expected.
type EncodingError struct {
	Line int
	// Name is the encoding, or "" for UTF-8.
	Name string
}

func (e EncodingError) Error() string {
	if e.Name != "" {
		return fmt.Sprintf("line %d is not %s text: name the file's own encoding with --encoding (Input.Encoding)", e.Line, e.Name)
	}
	return fmt.Sprintf("line %d is not UTF-8 text: save the file as UTF-8, or name its encoding with --encoding NAME (Input.Encoding), "+
		"such as windows-1252, windows-1251 or shift_jis", e.Line)
}

// A checkedReader counts lines, so that a fault in the text can be found.
type checkedReader struct {
	source  io.Reader
	name    string
	line    int
	afterCR bool
}

func (c *checkedReader) Read(p []byte) (int, error) {
	n, err := c.source.Read(p)
	for i, b := range p[:n] {
		// A decoder writes U+FFFD for bytes that its encoding does not have.
		if c.name != "" && b == 0xef && bytes.HasPrefix(p[i:n], []byte("\ufffd")) {
			return i, EncodingError{c.line, c.name}
		}
		if b == '\r' || b == '\n' && !c.afterCR {
			c.line++
		}
		c.afterCR = b == '\r'
	}
	if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = EncodingError{Line: c.line}
	}
	return n, err
}

// CleanText removes the differences that nobody can see: outer spaces, no-break
// spaces, line ends, stray byte-order marks and NULs, and accents stored apart
// from their letters.
func CleanText(text string) string {
	text = UnixLines(strings.ReplaceAll(text, "\x00", ""))
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\u00a0", " "), "\ufeff", "")
	return strings.TrimSpace(norm.NFC.String(text))
}

// UnixLines ends every line with a line feed alone.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
