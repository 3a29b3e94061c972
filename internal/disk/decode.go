package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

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

// Decode returns all of data, as [NewTextReader] reads it. But data that is valid
// UTF-8 is taken for that whatever the name, since text in another encoding hardly
// ever is, and one name must serve a folder of mixed files.
func Decode[T string | []byte](data T, name string) (string, error) {
	raw := string(data)
	r, err := NewTextReader(strings.NewReader(raw), name)
	if err != nil {
		return "", err
	}
	// UTF-16 and ISO-2022-JP may have only the bytes of ASCII.
	e, _ := htmlindex.Get(name)
	if known, _ := htmlindex.Name(e); !strings.HasPrefix(known, "utf-16") && known != "iso-2022-jp" && utf8.ValidString(raw) {
		return strings.TrimPrefix(raw, "\ufeff"), nil
	}
	var text strings.Builder
	text.Grow(len(raw))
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
	// A decoder writes U+FFFD for bytes that its encoding does not have.
	bad := -1
	if c.name != "" {
		if bad = bytes.Index(p[:n], []byte("\ufffd")); bad >= 0 {
			n = bad
		}
	}
	if read := p[:n]; n > 0 {
		c.line += bytes.Count(read, []byte("\n"))
		if returns := bytes.Count(read, []byte("\r")); returns > 0 {
			c.line += returns - bytes.Count(read, []byte("\r\n"))
		}
		if c.afterCR && read[0] == '\n' {
			c.line--
		}
		c.afterCR = read[n-1] == '\r'
	}
	if bad >= 0 {
		err = EncodingError{c.line, c.name}
	} else if errors.Is(err, encoding.ErrInvalidUTF8) {
		err = EncodingError{Line: c.line}
	}
	return n, err
}

// CleanText removes the differences that nobody can see: outer spaces, no-break
// spaces, line ends, stray byte-order marks and NULs, and accents stored apart
// from their letters.
func CleanText(text string) string {
	plain := 0
	for plain < len(text) && text[plain]-' ' < utf8.RuneSelf-' ' {
		plain++
	}
	if plain == len(text) { // Most cells of a large file are printable ASCII.
		return strings.TrimSpace(text)
	}
	text = UnixLines(strings.ReplaceAll(text, "\x00", ""))
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\u00a0", " "), "\ufeff", "")
	return strings.TrimSpace(norm.NFC.String(text))
}

// UnixLines ends every line with a line feed alone.
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
