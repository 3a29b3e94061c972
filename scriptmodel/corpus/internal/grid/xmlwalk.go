package grid

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// DeclaredEncoding returns the encoding that content's XML declaration names, or "".
// It consumes nothing.
func DeclaredEncoding(content *bufio.Reader) (name string, err error) {
	head, _ := content.Peek(content.Size()) // A fault comes up again when all is read.
	decoder := xml.NewDecoder(bytes.NewReader(head))
	decoder.CharsetReader = func(label string, rest io.Reader) (io.Reader, error) {
		// A declaration that could be read a byte at a time is not in UTF-16.
		if !strings.HasPrefix(strings.ToLower(label), "utf-16") {
			name = label
		}
		return rest, nil
	}
	_, _ = decoder.RawToken()
	if _, err := disk.NewTextReader(nil, name); err != nil {
		return "", fmt.Errorf("line 1 declares the unknown encoding %s: name the file's own with --encoding (Input.Encoding)", message.Quote(name))
	}
	return name, nil
}

// WalkXML visits the tokens of a document that is already UTF-8, within the
// limits on elements, on nesting and on a token's length.
func WalkXML(r io.ByteReader, maxElements int, visit func(xml.Token, message.Place) error) error {
	source := &rationedReader{source: r}
	decoder := xml.NewDecoder(source)
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for depth, elements := 0, 0; ; {
		source.left = limit.LineBytes
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return fmt.Errorf("line %d: malformed XML: %.200s", syntax.Line, syntax.Msg)
		}
		if _, ok := errors.AsType[disk.EncodingError](err); ok {
			return err
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		switch token.(type) {
		case xml.StartElement:
			if elements++; elements > maxElements {
				return limit.TooMany(message.Line(line), "elements", maxElements)
			}
			if depth++; depth > limit.Depth {
				return limit.TooDeep(message.Line(line))
			}
		case xml.EndElement:
			depth--
		}
		if err := visit(token, message.Line(line)); err != nil {
			return err
		}
	}
}

// A rationedReader fails once it has given left bytes.
type rationedReader struct {
	source io.ByteReader
	left   int
}

func (r *rationedReader) ReadByte() (byte, error) {
	if r.left--; r.left < 0 {
		return 0, fmt.Errorf("a tag or text is longer than the limit of %d MiB", limit.LineBytes>>20)
	}
	return r.source.ReadByte()
}

// Read completes io.Reader. An xml.Decoder calls only ReadByte, if there is one.
func (r *rationedReader) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

// Attribute returns the value of an attribute, cleaned, or "".
func Attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return disk.CleanText(a.Value)
		}
	}
	return ""
}
