package text

// A Vocabulary numbers strings from 0 in order of first use. Its zero value is empty.
type Vocabulary struct {
	Words []string
	ids   map[string]int
}

// Add returns a word's number, and gives a new word the next.
func (v *Vocabulary) Add(word string) int {
	id, ok := v.ids[word]
	if !ok {
		if v.ids == nil {
			v.ids = map[string]int{}
		}
		id = len(v.Words)
		v.ids[word], v.Words = id, append(v.Words, word)
	}
	return id
}

// Find returns a word's number, if it has one.
func (v *Vocabulary) Find(word string) (id int, ok bool) {
	id, ok = v.ids[word]
	return id, ok
}

// Vocabulary returns all the words in focus.
func (t *Text) Vocabulary(focus Focus) *Vocabulary {
	var v Vocabulary
	for _, step := range t.Steps {
		for _, word := range step.Words(focus) {
			v.Add(word)
		}
	}
	return &v
}
