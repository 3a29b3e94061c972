// Package columns knows what the names of a table's columns say: the usual names
// for each purpose, numbered families of columns, and which row is the header.
package columns

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/grid"
)

// Want is what the user said about a file. An empty name leaves the choice open.
type Want struct {
	ESD, Text, Position, Time, Speaker, Scenario string
	Seed, Gold, Mentions                         string
	// Keep names columns that are carried along, and Group is one of them.
	Keep  []string
	Group string
	// Layout is Long, Wide or "", and DateOrder "dmy", "mdy" or "".
	Layout, DateOrder                 string
	Sheet, Section, Pattern, Encoding string
	// OneOfMany is set if the file may be one write-up among several files.
	OneOfMany bool
}

// Words that the user may give.
const (
	Long = "long"
	Wide = "wide"
	// None in place of a name keeps any column or section from being chosen.
	None = "none"
)

// The names of columns that their files leave unnamed.
const (
	JSONKey  = "(JSON key)"
	JSONList = "(JSON list)"
)

// The usual names, as [grid.Key] spells them. A name before a | beats one after
// it, and two names of the same rank are ambiguous.
const (
	// People write, or take part in, any number of write-ups.
	People = "respondent respondentid participant participantid worker workerid subject subjectid author authorid " +
		"person personid user userid prolificpid userpseudoid visitorid clientid customerid distinctid anonymousid"
	// Cases are the write-ups of an event log.
	Cases = "case caseid casekey casenumber caseno caseconceptname trace traceid"
	// WriteUps have one id each.
	WriteUps = "esd esdid | writeup writeupid script scriptid sequenceid story storyid doc docid document documentid " +
		Cases + " responseid assignmentid | conversationid convoid convid dialogueid dialogid chatid threadid callid testcase testcaseid"
	IDs = WriteUps + " | " + People + " | id | recipeid sessionid runid | jsonkey"
	// WeakIDs may be those of write-ups, or of something else.
	WeakIDs = People + " id"
	// Trials tell one person's write-ups apart.
	Trials = "trial session gasession attempt repetition wave round"

	Texts = "text steptext | conceptname | teststep teststeps stepaction stepsstep stepstoreproduce reprosteps | " +
		"description stepdescription eventdescription sentence action activity activityname activityen instruction " +
		"original answer response steps directions instructions 步骤 手順 jsonlist | step | " +
		"utterance utt message event eventname activityid | content stepname eventtype toolname tool"
	// Lists are names for all of a write-up's steps.
	Lists = "steps directions instructions recipeinstructions analyzedinstructions procedure teststeps stepstoreproduce " +
		"events actions sentences items itemlistelement jsonlist turns utterances segments messages dialog dialogue conversation 步骤 手順"
	// numbered are names that say "step" before a number.
	numbered = "step steps event events action text sentence steptext answerstep answerevent instruction instructions direction directions"

	Positions = "position | pos order steporder stepnumber stepno stepnum stepnr stepindex slot | " +
		"step seq sequence rank | index idx number no nr | stepid turn turnid"
	Speakers  = "speaker speakerid speakername | role | from | sender"
	Scenarios = "scenario scenarioname scenarioid inputscenario | task topic inputtask"
)

// Is reports whether a column's name or label is among keys.
func Is(c *grid.Column, keys string) bool {
	return c != nil && (grid.Among(c.Key, keys) || grid.Among(c.LabelKey, keys))
}

// NameHas reports whether a column's name contains any of parts.
func NameHas(c *grid.Column, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(c.Key, part) })
}

// Best returns the columns that have the highest rank of usual names that any has.
func Best(all []*grid.Column, usual string, eligible func(*grid.Column) bool) []*grid.Column {
	for rank := range strings.SplitSeq(usual, "|") {
		if found := grid.Where(all, func(c *grid.Column) bool { return Is(c, rank) && (eligible == nil || eligible(c)) }); len(found) > 0 {
			return found
		}
	}
	return nil
}

// Find returns the columns that best match a name that the user gave.
func Find(all []*grid.Column, name string) []*grid.Column {
	key := grid.Key(name)
	for _, match := range []func(*grid.Column) bool{
		func(c *grid.Column) bool { return c.Name == name },
		func(c *grid.Column) bool { return c.Key == key },
		func(c *grid.Column) bool { return c.LabelKey == key },
	} {
		if found := grid.Where(all, match); len(found) > 0 && name != "" {
			return found
		}
	}
	return nil
}

// Named returns columns without cells.
func Named(names []string) []*grid.Column {
	all := make([]*grid.Column, len(names))
	for i, name := range names {
		all[i] = grid.NewColumn(name, "", "")
	}
	return all
}

// IsMissing reports whether a cell is what R, pandas, Excel, SQL, a survey tool
// or Mechanical Turk writes for no answer.
func IsMissing(cell string) bool {
	return slices.Contains([]string{
		"NA", "<NA>", "NaN", "nan", "NaT", "#N/A", "#NULL!", "NULL", "null", `\N`, "{}",
		"-9", "-66", "-77", "-88", "-99", "-999", "-9999", "-99.0", "-999.0",
	}, cell)
}
