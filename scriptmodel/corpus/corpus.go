package corpus

import "time"

// A Source yields a corpus when asked. A notebook declares one at the top
// level, where it costs nothing until a cell fits it.
type Source interface {
	Load() (*Corpus, error)
}

// A Corpus holds many people's write-ups of one task.
type Corpus struct {
	// Name is the scenario, such as "making coffee".
	Name string `json:"name,omitempty"`
	// Origin says where the text and its labels come from. Reports show it.
	Origin string `json:"origin,omitempty"`
	ESDs   []ESD  `json:"esds"`
	// GoldNouns gives a participant type to every mention of a head noun.
	// It is for scoring only, and stands in for Step.GoldMentions.
	GoldNouns map[string]string `json:"gold_nouns,omitempty"`
	// Columns are the input's other columns, in its order.
	Columns []Column `json:"columns,omitempty"`
	// GroupColumn names the one of Columns whose groups are to be compared.
	GroupColumn string `json:"group_column,omitempty"`
	// WithinColumn names the one within whose values the groups are compared.
	WithinColumn string `json:"within_column,omitempty"`
	// Split says which texts a fit cuts into steps.
	Split Split `json:"split,omitempty"`
	// Steps says whether the steps are the exact activities of a log, or free text.
	Steps StepKind `json:"steps,omitempty"`
	// Encoder is what made the steps' vectors, unless the user did.
	Encoder Encoder `json:"-"`
	// Reading says which of the input's columns were used, and for what.
	Reading string `json:"reading,omitempty"`
	// Notes tell the user what the reader skipped or assumed. Ids and files'
	// names stand last, in square brackets, which a report leaves out.
	Notes []string `json:"notes,omitempty"`
}

// An Encoder tells one sentence encoder from another. It holds no path.
type Encoder struct {
	Name string `json:"name"`
	// Checksum is a SHA-256, in hex, over the files that decide the vectors.
	Checksum string `json:"checksum"`
}

// A Split says which texts are cut into steps.
type Split string

// The choices of what to cut.
const (
	SplitAuto   Split = ""       // the ESDs that are a Paragraph
	SplitAlways Split = "always" // every text
	SplitNever  Split = "never"  // none
)

// A StepKind says how the texts of steps are to be taken.
type StepKind string

// The kinds of step.
const (
	StepsAuto       StepKind = ""           // the fit decides, and says which it took
	StepsActivities StepKind = "activities" // each text is an event of its own
	StepsText       StepKind = "text"       // wordings that mean the same are grouped
)

// An ESD (event-sequence description) is one person's write-up.
type ESD struct {
	// ID is unique within the corpus.
	ID    string `json:"id"`
	Steps []Step `json:"steps"`
	// Paragraph marks a write-up that arrived as running text, not as rows or
	// lines. Its one step holds all of it, until a fit cuts it.
	Paragraph bool `json:"paragraph,omitempty"`
	// Values has a value for each of Corpus.Columns that is not ByStep.
	Values []string `json:"values,omitempty"`
}

// Position returns the position to print for Steps[i]: the one that the input
// gave, or else i+1.
func (e ESD) Position(i int) int {
	if given := e.Steps[i].Position; given != nil {
		return *given
	}
	return i + 1
}

// A Step is one line of a write-up.
type Step struct {
	Text string `json:"text"`
	// Position is the number that the input gave the step, or nil if that is
	// its count from 1. Read it with [ESD.Position].
	Position *int `json:"position,omitempty"`
	// Sentence is, for a step that was cut from prose, the number of its
	// sentence in the write-up, from 1. It is 0 for a step as given.
	Sentence int `json:"sentence,omitempty"`
	// Speaker is who said or did it, or empty. An event has one speaker.
	Speaker string `json:"speaker,omitempty"`
	// Activity marks a text that is an exact name among free text, such as a
	// tool's. It is an event of its own, whatever Corpus.Steps says.
	Activity bool `json:"activity,omitempty"`
	// Time is when the step happened, or the zero time.
	Time time.Time `json:"time,omitzero"`
	// Values has a value for each of Corpus.Columns that is ByStep.
	Values []string `json:"values,omitempty"`
	// Parse overrides the English parser when it is not nil.
	Parse *Parse `json:"parse,omitempty"`
	// Vector is the step's meaning by any embedding model. All steps have one, or
	// none. Copies of a corpus share it, and a result's corpus lacks it.
	Vector []float32 `json:"-"`
	// Seed names the event that the step is an example of. It steers a fit.
	Seed string `json:"seed,omitempty"`
	// Gold is the step's true event, or empty. It is for scoring only.
	Gold string `json:"gold,omitempty"`
	// GoldNoEvent marks a step that was labelled as of no event. Its Gold is empty.
	GoldNoEvent bool `json:"gold_no_event,omitempty"`
	// GoldMentions are the step's true participants, for scoring only.
	GoldMentions []Mention `json:"gold_mentions,omitempty"`
}

// A Parse splits a step as the thesis does: "put the pasta into boiling
// water" has the predicate put, into and the participants pasta, water.
type Parse struct {
	Predicate    []string `json:"predicate,omitempty"`
	Participants []string `json:"participants,omitempty"`
}

// A Mention is a participant's head noun, as a lemma, with its true type.
type Mention struct {
	Head string `json:"head"`
	Type string `json:"type"`
}

// Load returns c itself, which makes a corpus a Source.
func (c *Corpus) Load() (*Corpus, error) { return c, nil }

// NumSteps counts the steps of all ESDs.
func (c *Corpus) NumSteps() int {
	n := 0
	for _, esd := range c.ESDs {
		n += len(esd.Steps)
	}
	return n
}
