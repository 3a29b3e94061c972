package grid

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Literal reads a cell that holds a list or an object, as JSON or as Python,
// NumPy or R print one. Any other cell is a String.
func Literal(cell string) Value {
	if list, ok := strings.CutPrefix(cell, "c("); ok {
		return orString(cell, fromPython("("+list))
	}
	if strings.HasPrefix(cell, `{"`) && strings.HasSuffix(cell, `"}`) && !strings.Contains(cell, ":") { // An array of PostgreSQL.
		return orString(cell, "["+cell[1:len(cell)-1]+"]")
	}
	if cell == "" || !strings.Contains("[{(", cell[:1]) {
		return Value{Text: cell}
	}
	if v := orString(cell, cell); v.Kind != String {
		return v
	}
	return orString(cell, fromPython(cell))
}

func orString(cell, text string) Value {
	if values, err := JSON(text); err == nil && len(values) == 1 && values[0].Kind >= List {
		return values[0]
	}
	return Value{Text: cell}
}

// pythonToken matches a quoted string, a word or number, or any other character.
var pythonToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)u?'(?:[^'\\]|\\.)*'|u?"(?:[^"\\]|\\.)*"|[\w.+-]+|\S`)
})

// fromPython respells a literal as JSON. It sets the commas itself, since NumPy
// prints none and Python allows one at the end. Anything else stays malformed.
func fromPython(text string) string {
	var out strings.Builder
	afterValue := false
	for text != "" {
		span := pythonToken().FindStringIndex(text)
		if span == nil {
			break
		}
		if raw := text[span[0]:span[1]]; raw == `"` || raw == "'" {
			return ""
		}
		token := jsonToken(text[span[0]:span[1]])
		if text = text[span[1]:]; token == "," {
			continue
		}
		if afterValue && !strings.Contains("]}:", token) {
			out.WriteByte(',')
		}
		out.WriteString(token)
		afterValue = !strings.Contains("[{:", token)
	}
	return out.String()
}

func jsonToken(token string) string {
	switch token {
	case "(":
		return "["
	case ")":
		return "]"
	case "None", "nan", "NaN", "NA":
		return "null"
	case "True", "False":
		return strings.ToLower(token)
	}
	quoted := strings.TrimPrefix(token, "u")
	if len(quoted) < 2 || quoted[0] != '\'' && quoted[0] != '"' {
		return token
	}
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
