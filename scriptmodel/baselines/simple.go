package baselines

import (
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// SameVerb makes an event of each main verb, and orders the events by their
// steps' mean position. A step without a verb has no event.
func SameVerb(src corpus.Source) (*scriptmodel.Result, error) {
	return run(src, func(t *reading) (scriptmodel.Grouping, error) {
		return t.grouping("same verb", t.groupBy(func(step *text.Step) string { return step.Verb })), nil
	})
}

// SameHead makes a participant type of each head noun. Its events are the steps
// whose first participant is the same, ordered by their mean position.
func SameHead(src corpus.Source) (*scriptmodel.Result, error) {
	return run(src, func(t *reading) (scriptmodel.Grouping, error) {
		return t.grouping("same head", t.groupBy(firstHead)), nil
	})
}

func firstHead(step *text.Step) string {
	if len(step.Mentions) == 0 {
		return ""
	}
	return step.Mentions[0].Head
}

// Position reads no words: it cuts each ESD into the same number of equal
// parts, and makes an event of each part.
func Position(src corpus.Source) (*scriptmodel.Result, error) {
	return run(src, func(t *reading) (scriptmodel.Grouping, error) { return t.byPosition(tuned), nil })
}

func (t *reading) byPosition(s settings) scriptmodel.Grouping {
	parts := make([][]int, int(s.Parts))
	for i, place := range t.places {
		part := int(place * s.Parts)
		parts[part] = append(parts[part], i)
	}
	return t.grouping("position", parts)
}
