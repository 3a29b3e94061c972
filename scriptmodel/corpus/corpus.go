package corpus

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
	// Notes tell the user what the reader skipped or assumed.
	Notes []string `json:"notes,omitempty"`
}

// An ESD (event-sequence description) is one person's write-up.
type ESD struct {
	// ID is unique within the corpus.
	ID    string `json:"id"`
	Steps []Step `json:"steps"`
}

// A Step is one line of a write-up. Its position counts from 1.
type Step struct {
	Text string `json:"text"`
	// Parse overrides the English parser when it is not nil.
	Parse *Parse `json:"parse,omitempty"`
	// Seed names the event that the step is an example of. It steers a fit.
	Seed string `json:"seed,omitempty"`
	// Gold is the step's true event, or empty. It is for scoring only.
	Gold string `json:"gold,omitempty"`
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
