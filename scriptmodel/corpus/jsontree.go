package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// A node is a JSON value. Unlike a Go map it keeps the order of keys, and it
// knows its line for messages.
type node struct {
	key      string // in its parent, if that is an object
	text     string // of a scalar; null is ""
	children []node
	line     int32
	kind     json.Delim // '[', '{', or 0 for a scalar
}

func (n node) at() place      { return atLine(int(n.line)) }
func (n node) isList() bool   { return n.kind == '[' }
func (n node) isObject() bool { return n.kind == '{' }

func (n node) keys() []string {
	keys := make([]string, len(n.children))
	for i, child := range n.children {
		keys[i] = child.key
	}
	return keys
}

type jsonParser struct {
	decoder *json.Decoder
	text    string
	// line is that of the byte at offset.
	line, offset int
	values       int
}

// parseJSON returns the values of a document: one, or many for JSON Lines.
func parseJSON(text string) ([]node, error) {
	p := &jsonParser{decoder: json.NewDecoder(strings.NewReader(text)), text: text, line: 1}
	p.decoder.UseNumber()
	var values []node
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

func (p *jsonParser) value(depth int) (node, error) {
	token, err := p.token()
	if err != nil {
		return node{}, err
	}
	n := node{line: int32(p.line)}
	if p.values++; p.values > maxValues {
		return n, tooMany(n.at(), "values", maxValues)
	}
	switch token := token.(type) {
	case nil:
	case json.Delim:
		if depth > maxDepth {
			return n, tooDeep(n.at())
		}
		n.kind = token
		err = p.fill(&n, depth)
	default:
		n.text = fmt.Sprint(token)
	}
	return n, err
}

// fill reads the children of a list or object, and its closing bracket.
func (p *jsonParser) fill(n *node, depth int) error {
	for p.decoder.More() {
		var key json.Token
		var err error
		if n.isObject() {
			if key, err = p.token(); err != nil {
				return err
			}
		}
		child, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		child.key, _ = key.(string)
		n.children = append(n.children, child)
	}
	_, err := p.token()
	return err
}
