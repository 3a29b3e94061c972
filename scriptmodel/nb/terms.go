package nb

import (
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// term matches what the library's messages say for the command's users. Quoted
// text comes first, since it is the user's own and must be passed over.
var term = regexp.MustCompile(`"(?:[^"\\]|\\.)*"` +
	`|--[a-z-]+(?: [A-Z]+)?((?: [a-z]+)*) \((\w+\.\w+)\)` + // --layout long or wide (Input.Layout)
	`|(setting |lower |raise |set | or )?([\w./\\-]*\w)`)

// inGoTerms puts the names of Go's fields in place of flags.
func inGoTerms(message string) string {
	return term.ReplaceAllStringFunc(message, func(match string) string {
		parts := term.FindStringSubmatch(match)
		choices, field, lead, word := parts[1], parts[2], parts[3], parts[4]
		if field != "" {
			return field + choices
		}
		// A name such as "chains" is also a plain word, and is a setting only where it is something to change.
		if field := fieldOf(word); field != "" && (lead != "" || strings.Contains(word, "-")) {
			return lead + field
		}
		return match
	})
}

// fieldOf is empty unless flag is a setting's name.
func fieldOf(flag string) string {
	if !slices.ContainsFunc(scriptmodel.Settings(), func(s scriptmodel.Setting) bool { return s.Name == flag }) {
		return ""
	}
	field, _ := reflect.TypeFor[scriptmodel.Config]().FieldByNameFunc(func(name string) bool {
		return strings.EqualFold(name, strings.ReplaceAll(flag, "-", ""))
	})
	return field.Name
}
