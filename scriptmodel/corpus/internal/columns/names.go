package columns

// Want is what the user said about a table. An empty name leaves the choice open.
type Want struct {
	ESD, Text, Position, Time, Scenario string
	// Keep names columns that are kept from any purpose.
	Keep                 []string
	Seed, Gold, Mentions string
	// Long and Wide say that a row is a step, or that it is a write-up.
	Long, Wide bool
	// OneOfMany is set if the table may be one write-up among several files.
	OneOfMany bool
}

// NamesSteps reports whether a key is a usual name for a list of steps.
func NamesSteps(key string) bool { return among(Key(key), lists+" step text") }

// The names that have more than one use.
const (
	// KeyColumn names the keys under which JSON holds write-ups.
	KeyColumn = "(JSON key)"
	// ListColumn names the lists of steps that JSON holds without a name.
	ListColumn = "(JSON list)"
	// BoxColumn names the numbers of the columns that steps came from.
	BoxColumn = "(box)"

	// people write, or take part in, any number of write-ups.
	people = "respondent respondentid participant participantid worker workerid subject subjectid " +
		"author authorid person personid user userid prolificpid"
	// writeUps are one each.
	writeUps = "writeup writeupid script scriptid sequenceid story storyid doc docid document documentid "
	// cases are the write-ups of an event log.
	cases = "case caseid casekey casenumber caseno caseconceptname trace traceid"
	// trials tell one person's write-ups apart.
	trials = "trial session attempt repetition wave round"
	// lists are names for all of a write-up's steps.
	lists = "steps directions instructions recipeinstructions analyzedinstructions procedure " +
		"events actions sentences items itemlistelement jsonlist"
	// numbered are names that say "step" before a number.
	numbered = "step steps event events action text sentence steptext answerstep answerevent instruction instructions direction directions"
)

func esdRole() role {
	return role{"ESD ids", "--esd-column (Input.ESDColumn)", "esd esdid | " +
		writeUps + cases + " responseid assignmentid | " + people +
		" | id | recipeid conversationid dialogueid dialogid sessionid runid | jsonkey"}
}

func textRole() role {
	return role{"step texts", "--text-column (Input.TextColumn)", "text steptext | conceptname | " +
		"description stepdescription eventdescription sentence action activity activityname activityen instruction " +
		"original answer response steps directions instructions jsonlist | step | utterance message event eventname activityid"}
}

func positionRole() role {
	return role{"positions", "--position-column (Input.PositionColumn)", "position box | " +
		"pos order steporder stepnumber stepno stepnum stepnr stepindex slot | " +
		"step seq sequence rank | index idx number no nr | stepid turn turnid"}
}

func scenarioRole() role {
	return role{"scenarios", "--scenario-column (Input.ScenarioColumn)", "scenario scenarioname scenarioid inputscenario | task topic inputtask"}
}
