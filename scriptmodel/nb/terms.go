package nb

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// term matches what the library's messages say for the command's users. Quoted
// text comes first, since it is the user's own and must be passed over.
var term = regexp.MustCompile(`"(?:[^"\\]|\\.)*"` +
	`|--[a-z-]+(?: [A-Z]+)?((?: [a-z]+)*) \((\w+\.\w+)\)` + // --layout long or wide (Input.Layout)
	`|\B--([a-z][a-z0-9-]*)` +
	`|([Ss]etting |[Ll]ower |[Rr]aise |[Ss]et | or )?([\w./\\-]*\w)`)

// inGoTerms puts the names of Go's fields in place of flags.
func inGoTerms(message string) string {
	return term.ReplaceAllStringFunc(message, func(match string) string {
		parts := term.FindStringSubmatch(match)
		choices, field, flag, lead, word := parts[1], parts[2], parts[3], parts[4], parts[5]
		switch {
		case field != "":
			return field + choices
		case flag != "":
			return cmp.Or(goNameOf(flag), match)
		// A name such as "chains" or "burn-in" is also a plain word, and is a setting only where it is something to change.
		case fieldOf(word) != "" && (lead != "" || strings.Contains(word, "-") && word != "burn-in"):
			return lead + fieldOf(word)
		}
		return match
	})
}

// ownMessage matches a verdict, or a note that names a setting or a flag.
var ownMessage = regexp.MustCompile(`^(Stable: |Unstable: |Unchecked: |setting [a-z0-9-]+ has )|--[a-z]+-column|--[a-z].* \(Input\.\w+\)`)

// ifMessageInGoTerms leaves a user's text alone, which may well say "set seed".
func ifMessageInGoTerms(text string) string {
	if ownMessage.MatchString(text) {
		return inGoTerms(text)
	}
	return text
}

// goNames are those that cannot be told from the flag's spelling.
var goNames = map[string]string{
	"each": "Input.Tasks", "keep-column": "Input.Keep", "group": "Input.GroupColumn", "within": "Input.WithinColumn",
	"vectors": "scriptmodel.WithVectors", "encoder": "encoder.Embed", "no-event": "Grouping.NoEvent",
}

// goNameOf is empty for a flag that only the command has.
func goNameOf(flag string) string {
	if field := fieldIn[corpus.Input](flag); field != "" {
		return "Input." + field
	}
	return cmp.Or(fieldOf(flag), goNames[flag])
}

// fieldOf is empty unless flag is a setting's name.
func fieldOf(flag string) string {
	if !slices.ContainsFunc(scriptmodel.Settings(), func(s scriptmodel.Setting) bool { return s.Name == flag }) {
		return ""
	}
	return fieldIn[scriptmodel.Config](flag)
}

func fieldIn[T any](flag string) string {
	field, _ := reflect.TypeFor[T]().FieldByNameFunc(func(name string) bool {
		return strings.EqualFold(name, strings.ReplaceAll(flag, "-", ""))
	})
	return field.Name
}
