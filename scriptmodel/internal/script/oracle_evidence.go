package script

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// A step is read in two ways: by its few content words, which name the event in
// a short English step, and by every word, which tells long turns apart.
const (
	content = iota
	everyWord
	readings
)

// A step is what an oracle reads of one.
type step struct {
	words  [readings]bag
	vector text.Vector
	// settled, if its probability is not 0, is the label that the step has wherever
	// it stands: that of an aside, of a non-answer or of a log's activity.
	settled Chance
	aside   bool
}

func (one step) isSettled() bool { return one.settled.Probability > 0 }

func wordsOf(read text.Step) [readings][]string {
	return [readings][]string{content: read.Content, everyWord: read.Stems}
}

func bagsOf(steps []step, reading int) []bag {
	bags := make([]bag, len(steps))
	for j, one := range steps {
		bags[j] = one.words[reading]
	}
	return bags
}

func (o *oracle) encode(t *text.Text) [][]step {
	steps := make([]step, len(t.Steps))
	for at := range t.All() {
		read, one := t.Steps[at.Index], &steps[at.Index]
		one.vector = read.Vector
		for r, words := range wordsOf(read) {
			for _, word := range words {
				id, known := o.vocabularies[r].Find(word)
				if !known {
					id = unknownWord
				}
				one.words[r] = append(one.words[r], id)
			}
		}
		o.settle(one, at.Step.Text, read.Aside)
	}
	return text.ByESD(t, steps)
}

// asideAbove is over a half, since a step's words and vector may yet speak for an event.
const asideAbove = 0.7

func (o *oracle) settle(one *step, typed string, aside float64) {
	event, known := o.activities[typed]
	if !known && len(o.checked) > 0 {
		event, known = o.checked[text.Key(typed)]
	}
	// A log's activities are a closed set, so a new first word, which is mostly the verb, names another one.
	newActivity := o.activities != nil && slices.Index(one.words[content], unknownWord) == 0
	switch {
	case known:
		one.settled = Chance{event, 1}
	case aside > asideAbove:
		one.settled, one.aside = Chance{None, aside}, true
	case newActivity || text.IsNonAnswer(typed):
		one.settled = Chance{None, 1}
	}
}

// checkedWordings leaves out a wording whose steps are in several events.
func (s *Script) checkedWordings() map[string]int {
	if len(s.Checked) == 0 {
		return nil
	}
	steps, events := slices.Collect(s.Text.All()), map[string]int{}
	for _, i := range s.Checked {
		events[text.Key(steps[i].Step.Text)] = s.Assigned[i]
	}
	for i, at := range steps {
		if key := text.Key(at.Step.Text); events[key] != s.Assigned[i] {
			delete(events, key)
		}
	}
	return events
}

// activities returns the event of each text, if the texts are a log's activities
// and the script keeps the steps of each together.
func (s *Script) activities() map[string]int {
	if s.Text.Activities(math.MaxUint8) == nil {
		return nil
	}
	events := map[string]int{}
	for at := range s.Text.All() {
		if e, met := events[at.Step.Text]; met && e != s.Assigned[at.Index] {
			return nil
		}
		events[at.Step.Text] = s.Assigned[at.Index]
	}
	return events
}

const (
	// The two readings tell much the same, and a step's words are not independent.
	// So each reading counts with a power below 1.
	contentPower, everyWordPower = 0.4, 0.7
	// lengthDamping lowers the second power for a long step, whose words repeat one another most.
	lengthDamping = 0.3
	// At full power, a vector's many numbers would drown the words and the order.
	vectorPower = 0.25
)

// evidence returns the log weight that a step's own text gives to each label.
func (o *oracle) evidence(one step) []float64 {
	if one.isSettled() {
		logs := slices.Repeat([]float64{math.Inf(-1)}, len(o.prior))
		logs[one.settled.Event] = 0
		return logs
	}
	logs, all := o.words[content].logWords(one.words[content]), one.words[everyWord]
	floats.Scale(contentPower, logs)
	floats.AddScaled(logs, everyWordPower/math.Pow(max(1, float64(len(all))), lengthDamping), o.words[everyWord].logWords(all))
	if one.vector != nil {
		densities := o.vectors.logDensities(one.vector)
		floats.Scale(vectorPower, densities)
		// The space keeps only the directions in which the corpus varies, so a vector
		// cannot show a step to be foreign. For that label it counts as it does on average.
		p, logScale := scaled(densities)
		densities[None] = logScale + math.Log(floats.Dot(p, o.prior))
		floats.Add(logs, densities)
	}
	return logs
}

// alone returns the probability of each label for a step out of any context.
func (o *oracle) alone(evidence []float64) []float64 {
	p, _ := scaled(evidence)
	floats.Mul(p, o.prior)
	return normalized(p)
}
