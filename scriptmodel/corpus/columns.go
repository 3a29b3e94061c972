package corpus

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// absent is the index of a column that a table does not have.
const absent = -1

// A role is what a column may be for.
type role struct {
	// what names the role in messages, and option says how to name its column.
	what, option string
	// usual holds names as nameKey spells them. A name before a | beats one
	// after it; two names of the same rank are ambiguous.
	usual string
}

func esdRole() role {
	return role{"ESD ids", "--esd-column (Input.ESDColumn)", "esd esdid | " +
		"writeup writeupid script scriptid sequenceid story storyid doc docid document documentid " +
		"case caseid caseconceptname trace traceid responseid assignmentid | " +
		"respondent respondentid participant participantid worker workerid subject subjectid " +
		"author authorid person personid user userid | id"}
}

func textRole() role {
	return role{"step texts", "--text-column (Input.TextColumn)", "text steptext | " +
		"description stepdescription eventdescription sentence action activity instruction " +
		"original answer response conceptname | step steps"}
}

func positionRole() role {
	return role{"positions", "--position-column (Input.PositionColumn)", "position | " +
		"pos order steporder stepnumber stepno stepnum stepnr stepindex slot | " +
		"step seq sequence rank | index idx number no nr"}
}

func scenarioRole() role {
	return role{"scenarios", "--scenario-column (Input.ScenarioColumn)", "scenario scenarioname scenarioid inputscenario | task topic"}
}

// nameKey is equal for "Step No." and "step_no".
func nameKey(name string) string {
	key := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(name))
	if key == "" {
		return strings.TrimSpace(name)
	}
	return key
}

// A columnSet hands out a header's columns, each to one role at most. It keeps
// the first error, so that a caller can ask for all and then check once.
type columnSet struct {
	names, keys []string
	taken       []bool
	err         error
}

func newColumnSet(names []string) *columnSet {
	s := &columnSet{names: names, keys: make([]string, len(names)), taken: make([]bool, len(names))}
	for i, name := range names {
		s.keys[i] = nameKey(name)
	}
	return s
}

func (s *columnSet) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf(format, args...)
	}
}

// named takes the column that the user named, if they named one.
func (s *columnSet) named(name string) int {
	if name == "" {
		return absent
	}
	found := s.free(func(i int) bool { return s.names[i] == name })
	if len(found) == 0 {
		found = s.free(func(i int) bool { return s.keys[i] == nameKey(name) })
	}
	switch {
	case len(found) == 1:
		s.taken[found[0]] = true
		return found[0]
	case len(found) > 1:
		s.fail("%d columns are named %s: rename all but one", len(found), quote(name))
	case slices.Contains(s.keys, nameKey(name)):
		s.fail("the column %s is named for two purposes", quote(name))
	default:
		s.fail("there is no column %s, only %s", quote(name), quoteAll(row{cells: s.names}.filled()))
	}
	return absent
}

// usual takes the column with the best of a role's usual names, unless the
// role already has a column.
func (s *columnSet) usual(column int, r role) int {
	if column != absent {
		return column
	}
	for rank := range strings.SplitSeq(r.usual, "|") {
		keys := strings.Fields(rank)
		found := s.free(func(i int) bool { return slices.Contains(keys, s.keys[i]) })
		if len(found) > 1 && s.names[found[0]] == s.names[found[1]] {
			s.fail("several columns are named %s: number them, or rename all but one", quote(s.names[found[0]]))
		} else if len(found) > 1 {
			s.fail("the %s could be in any of the columns %s: name one with %s", r.what, quoteAll(s.namesOf(found)), r.option)
		}
		if len(found) > 0 {
			s.taken[found[0]] = true
			return found[0]
		}
	}
	return absent
}

func (s *columnSet) free(match func(column int) bool) []int {
	var found []int
	for i, name := range s.names {
		if name != "" && !s.taken[i] && match(i) {
			found = append(found, i)
		}
	}
	return found
}

func (s *columnSet) namesOf(columns []int) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = s.names[column]
	}
	return names
}
