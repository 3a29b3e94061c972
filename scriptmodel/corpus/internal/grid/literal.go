package grid

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// Text returns a JSON string's content, nothing for null, and any other value as it is written.
func Text(v gjson.Result) string {
	if v.Type == gjson.String || v.Type == gjson.Null {
		return v.Str
	}
	return v.Raw
}

// Items returns the values in a list or an object, in order, and an object's keys.
func Items(v gjson.Result) (keys []string, values []gjson.Result) {
	if v.Type == gjson.JSON {
		for key, value := range v.ForEach {
			keys, values = append(keys, key.Str), append(values, value)
		}
	}
	return keys, values
}

// Literal reads a cell that holds a list or an object, as JSON or as Python,
// NumPy, R or PostgreSQL print one. Any other cell gives the zero value.
func Literal(cell string) gjson.Result {
	switch {
	case strings.HasPrefix(cell, "c("):
		cell = fromPython(cell[1:])
	case strings.HasPrefix(cell, `{"`) && strings.HasSuffix(cell, `"}`) && !strings.Contains(cell, ":"):
		cell = "[" + cell[1:len(cell)-1] + "]"
	case cell == "" || !strings.Contains("[{(", cell[:1]):
		return gjson.Result{}
	case json.Valid([]byte(cell)):
		return gjson.Parse(cell)
	default:
		cell = fromPython(cell)
	}
	if !json.Valid([]byte(cell)) {
		return gjson.Result{}
	}
	return gjson.Parse(cell)
}

// pythonToken matches a quoted string, all that follows an unclosed quote, a word or
// number, or any other character.
var pythonToken = Pattern(`(?s)(u?'(?:[^'\\]|\\.)*'|u?"(?:[^"\\]|\\.)*")|(['"].*)|[\w.+-]+|\S`)

// fromPython respells a literal as JSON. It sets the commas itself, since NumPy
// prints none and Python allows one at the end. Anything else stays malformed.
func fromPython(text string) string {
	respelled := map[string]string{"(": "[", ")": "]", "None": "null", "nan": "null", "NaN": "null", "NA": "null", "True": "true", "False": "false"}
	var out strings.Builder
	afterValue := false
	for _, groups := range pythonToken().FindAllStringSubmatch(text, -1) {
		token := cmp.Or(respelled[groups[0]], groups[0])
		switch {
		case groups[2] != "":
			return ""
		case token == ",":
			continue
		case groups[1] != "":
			token = jsonString(strings.TrimPrefix(token, "u"))
		}
		if afterValue && !strings.Contains("]}:", token) {
			out.WriteByte(',')
		}
		out.WriteString(token)
		afterValue = !strings.Contains("[{:", token)
	}
	return out.String()
}

// jsonString respells a quoted string of Python.
func jsonString(quoted string) string {
	var text strings.Builder
	for rest := quoted[1 : len(quoted)-1]; rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, quoted[0])
		if err != nil { // Python keeps a backslash that starts no escape.
			r, tail = rune(rest[0]), rest[1:]
		}
		text.WriteRune(r)
		rest = tail
	}
	spelled, _ := json.Marshal(text.String()) // A string always marshals.
	return string(spelled)
}
