package corpus

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
)

// walkXML visits the tokens of a document that is already UTF-8, within the
// limits on elements, on nesting and on a token's length.
func walkXML(r io.ByteReader, maxElements int, visit func(xml.Token, place) error) error {
	source := &rationedReader{source: r}
	decoder := xml.NewDecoder(source)
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for depth, elements := 0, 0; ; {
		source.left = maxLineBytes
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return fmt.Errorf("line %d: malformed XML: %.200s", syntax.Line, syntax.Msg)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", line, err)
		}
		switch token.(type) {
		case xml.StartElement:
			if elements++; elements > maxElements {
				return tooMany(atLine(line), "elements", maxElements)
			}
			if depth++; depth > maxDepth {
				return tooDeep(atLine(line))
			}
		case xml.EndElement:
			depth--
		}
		if err := visit(token, atLine(line)); err != nil {
			return err
		}
	}
}

func tooDeep(at place) error {
	return fmt.Errorf("%s: the nesting is deeper than the limit of %d", at, maxDepth)
}

// A rationedReader fails once it has given left bytes.
type rationedReader struct {
	source io.ByteReader
	left   int
}

func (r *rationedReader) ReadByte() (byte, error) {
	if r.left--; r.left < 0 {
		return 0, fmt.Errorf("a tag or text is longer than the limit of %d MiB", maxLineBytes>>20)
	}
	return r.source.ReadByte()
}

// Read completes io.Reader. An xml.Decoder calls only ReadByte, if there is one.
func (r *rationedReader) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return clean(a.Value)
		}
	}
	return ""
}
