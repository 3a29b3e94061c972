package grid

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/limit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/message"
)

// A Kind is a JSON value's type.
type Kind uint8

// The kinds. Null is an empty String, and true and false are Numbers.
const (
	String Kind = iota
	Number
	List
	Object
)

// A Value is a JSON value. Unlike a Go map it keeps the order of keys, and it
// knows its line for messages.
type Value struct {
	// Key is its name in its parent, if that is an object.
	Key string
	// Text is a scalar's content, or the JSON of a list or an object.
	Text  string
	Items []Value
	Line  int32
	Kind  Kind
}

// At returns the place where the value starts.
func (v Value) At() message.Place { return message.Line(int(v.Line)) }

// Keys returns the names of an object's items.
func (v Value) Keys() []string {
	keys := make([]string, len(v.Items))
	for i, item := range v.Items {
		keys[i] = item.Key
	}
	return keys
}

// All reports whether v has items, and each is of the kind.
func (v Value) All(kind Kind) bool {
	for _, item := range v.Items {
		if item.Kind != kind {
			return false
		}
	}
	return len(v.Items) > 0
}

type jsonParser struct {
	decoder *json.Decoder
	text    string
	// line is that of the byte at offset.
	line, offset int
	values       int
}

// stringOrNaN passes over strings, to find the NaN that Python writes for no value.
var stringOrNaN = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`("(?:[^"\\]|\\.)*")|NaN`) })

// JSON returns the values of a document: one, or many for JSON Lines.
func JSON(text string) ([]Value, error) {
	if strings.Contains(text, "NaN") {
		text = stringOrNaN().ReplaceAllStringFunc(text, func(token string) string { return cmp.Or(strings.TrimPrefix(token, "NaN"), "null") })
	}
	p := &jsonParser{decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	p.decoder.UseNumber()
	var values []Value
	for strings.TrimSpace(text[p.offset:]) != "" {
		value, err := p.value(1)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

func (p *jsonParser) token() (json.Token, error) {
	token, err := p.decoder.Token()
	offset := int(p.decoder.InputOffset())
	p.line += strings.Count(p.text[p.offset:offset], "\n")
	p.offset = offset
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the file ends in the middle of a value")
	}
	if err != nil {
		return nil, fmt.Errorf("line %d: malformed JSON: %w", p.line, err)
	}
	return token, nil
}

func (p *jsonParser) value(depth int) (Value, error) {
	token, err := p.token()
	if err != nil {
		return Value{}, err
	}
	v := Value{Line: int32(p.line)}
	if p.values++; p.values > limit.Values {
		return v, limit.TooMany(v.At(), "values", limit.Values)
	}
	switch token := token.(type) {
	case nil:
	case string:
		v.Text = token
	case json.Delim:
		if depth > limit.Depth {
			return v, limit.TooDeep(v.At())
		}
		if v.Kind = List; token == '{' {
			v.Kind = Object
		}
		start := p.offset - 1
		err = p.fill(&v, depth)
		v.Text = p.text[start:p.offset]
	default:
		v.Text, v.Kind = fmt.Sprint(token), Number
	}
	return v, err
}

// fill reads the items of a list or object, and its closing bracket.
func (p *jsonParser) fill(v *Value, depth int) error {
	for p.decoder.More() {
		var key json.Token
		var err error
		if v.Kind == Object {
			if key, err = p.token(); err != nil {
				return err
			}
		}
		item, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		item.Key, _ = key.(string)
		v.Items = append(v.Items, item)
	}
	_, err := p.token()
	return err
}
