package nb

import (
	"cmp"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

const (
	shellQuoted = `'(?:[^']|'\\'')*'`
	// setFlag matches a flag with its value, as the readers spell it for a shell.
	setFlag = `--([a-z-]+) (` + shellQuoted + `|[\pL\pN_.,:+/-]+)`
)

var setFlags = regexp.MustCompile(setFlag)

// term matches what the library's messages say for the command's users. Quoted
// text comes first, since it is the user's own and must be passed over.
var term = regexp.MustCompile(`(?m)"(?:[^"\\]|\\.)*"` +
	`|(?P<before>: |^ +)(?P<plan>(?: ?` + setFlag + `)+)$` + // how a file was read, or could be
	`|--[a-z-]+(?: [A-Z]+)?(?P<values>(?: ` + shellQuoted + `| [\pL\pN]\S*){0,3}) \((?P<field>\w+\.\w+)\)` + // --layout long or wide (Input.Layout)
	`|\B--(?P<flag>[a-z][a-z0-9-]*)(?P<value> ` + shellQuoted + `)?` +
	`|(?P<verb>[Ss]etting |[Ll]ower |[Rr]aise |[Ss]et | or )?(?P<word>[\w./\\-]*\w)`)

// inGoTerms puts the names of Go's fields in place of flags.
func inGoTerms(message string) string {
	return term.ReplaceAllStringFunc(message, func(match string) string {
		parts := term.FindStringSubmatch(match)
		part := func(name string) string { return parts[term.SubexpIndex(name)] }
		switch word := part("word"); {
		case part("plan") != "":
			return part("before") + inputLiteral(part("plan"))
		case part("field") != "":
			return part("field") + part("values")
		case goNameOf(part("flag")) != "":
			return goNameOf(part("flag")) + part("value")
		// A name such as "chains" or "burn-in" is also a plain word, and is a setting only where it is something to change.
		case fieldOf(word) != "" && (part("verb") != "" || strings.Contains(word, "-") && word != "burn-in"):
			return part("verb") + fieldOf(word)
		}
		return match
	})
}

// inputLiteral spells the flags of a reading as Go code.
func inputLiteral(flags string) string {
	var fields []string
	for _, flag := range setFlags.FindAllStringSubmatch(flags, -1) {
		field, value := fieldIn[corpus.Input](flag[1]), flag[2]
		if field == "" {
			return flags
		}
		if value[0] == '\'' {
			value = strings.ReplaceAll(value[1:len(value)-1], `'\''`, "'")
		}
		fields = append(fields, field+": "+strconv.Quote(value))
	}
	return "corpus.Input{" + strings.Join(fields, ", ") + "}"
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
	"each": "tasks.Fit", "keep-column": "Input.Keep", "group": "Input.GroupColumn", "within": "Input.WithinColumn",
	"vectors": "scriptmodel.WithVectors", "encoder": "encoder.Embed", "no-event": "the argument noEvent", "resume": "Options.Resume",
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
