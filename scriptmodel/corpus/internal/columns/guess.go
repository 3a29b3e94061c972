package columns

import (
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/corpus/internal/lines"
)

// guess takes the only question that looks like steps: numbered columns of
// words, or a column of whole write-ups.
func (p *Plan) guess(want Want, eligible func(int) bool) bool {
	var boxes, questions []family
	for _, f := range p.families() {
		switch {
		case want.Long || !eligible(f.columns[0]) || !p.hasWords(f):
		case p.areAlike(f.columns):
			boxes = append(boxes, f)
		default:
			questions = append(questions, f)
		}
	}
	single := p.Free(func(i int) bool {
		return eligible(i) && p.isAnswer(i) && p.HoldsWriteUps(i) && p.hasName(i) &&
			!slices.ContainsFunc(boxes, func(f family) bool { return slices.Contains(f.columns, i) })
	})
	if len(boxes)+len(single)+len(questions) == 0 && !want.Wide {
		single = p.Free(func(i int) bool { // The parts of a response that have words.
			return eligible(i) && p.isAnswer(i) && among(Key(p.Columns[i].parent), "response responses answer answers "+Key(want.Text))
		})
	}
	if len(boxes) > 0 { // Boxes whose names say nothing are no likelier than any other open question.
		for _, f := range questions {
			single = append(single, slices.DeleteFunc(slices.Clone(f.columns), func(i int) bool {
				return !p.isAnswer(i) || p.isTerse(i) || slices.Contains(single, i)
			})...)
		}
	}
	p.Guessed = true
	switch {
	case want.Wide && len(boxes) == 0 && !slices.ContainsFunc(single, p.holdsSeveralSteps):
		p.chooseIDs()
		p.takeWords(eligible)
	case len(boxes)+len(single) > 1:
		p.ambiguous(boxes, single)
	case len(boxes) == 1 && !want.Wide && p.isTransposed(boxes[0]):
		p.fail("each of the columns %s looks like a write-up: transpose the table or, if each row is one, give --layout wide (Input.Layout)",
			p.Quote(boxes[0].columns...))
	case len(boxes) == 1:
		p.takeFamily(boxes[0])
	case len(single) == 1:
		p.Text = p.one(single, textRole())
	case len(questions) > 0:
		p.fail("only some of the columns %s hold steps: list those, with commas between them, in %s",
			p.Quote(questions[0].columns...), textRole().option)
	default:
		p.Guessed = false
	}
	return p.Guessed
}

// areAlike tells the boxes of one question from questions that are merely
// numbered, among which one asks for an age, or for a whole write-up.
func (p *Plan) areAlike(columns []int) bool {
	lengths := map[int]bool{}
	for _, r := range p.Rows {
		lengths[slices.IndexFunc(columns, func(i int) bool { return r.Cell(i) == "" })] = true
	}
	// A few cells say little. And in rows of many lengths, steps may be long or short.
	most := p.content(slices.MaxFunc(columns, func(a, b int) int { return p.content(a).filled - p.content(b).filled })).filled
	const fewLengths, fewColumns = 2, 3
	ragged := len(lengths) > fewLengths && len(columns) > fewColumns
	columns = slices.DeleteFunc(slices.Clone(columns), func(i int) bool { return p.content(i).filled == 0 || ragged && 2*p.content(i).filled < most })
	isOdd := func(i int) bool {
		c := p.content(i)
		return !p.holdsWords(i) || p.holdsSeveralSteps(i) || c.most(c.choices)
	}
	return !slices.ContainsFunc(columns, isOdd) && (ragged || !slices.ContainsFunc(columns, p.HoldsWriteUps) || !slices.ContainsFunc(columns, p.isTerse))
}

// isTransposed is true for columns that are named after people, or that are filled
// from the top without a gap, while rows have gaps.
func (p *Plan) isTransposed(f family) bool {
	gaps := 0
	for i, r := range p.Rows {
		hasGap := false
		for j, column := range f.columns {
			if r.Cell(column) != "" && i > 0 && p.Rows[i-1].Cell(column) == "" {
				return false
			}
			hasGap = hasGap || r.Cell(column) != "" && j > 0 && r.Cell(f.columns[j-1]) == ""
		}
		if hasGap {
			gaps++
		}
	}
	return among(f.key, people) || gaps > 1 || gaps == 1 && p.Rows[len(p.Rows)-1].Cell(f.columns[0]) == ""
}

// takeWords takes every column that is left but numbers, times and e-mail addresses.
func (p *Plan) takeWords(eligible func(int) bool) {
	words := p.Free(func(i int) bool {
		return eligible(i) && (p.holdsWords(i) || p.content(i).filled == 0) && !p.Is(i, "email emailaddress username name")
	})
	if len(words) == 1 {
		p.Text = p.one(words, textRole())
	} else if len(words) > 1 {
		p.takeSteps(words)
	}
	if len(words) > 1 && p.ESD == Absent && p.namesAreSteps(words) {
		p.fail("the first row looks like a write-up: put a header above it, such as step 1, step 2")
	}
}

// namesAreSteps reports whether most of the words of columns' names are in their cells too.
func (p *Plan) namesAreSteps(columns []int) bool {
	var names []string
	used := map[string]bool{}
	for _, column := range columns {
		names = append(names, strings.Fields(strings.ToLower(p.Columns[column].Name))...)
		for _, r := range p.Rows[:min(len(p.Rows), sampled)] {
			for word := range strings.FieldsSeq(strings.ToLower(r.Cell(column))) {
				used[word] = true
			}
		}
	}
	const stepWords = 2 // A column's name is often one word, and a step seldom.
	return len(names) >= stepWords*len(columns) && lines.Most(names, func(word string) bool { return used[word] })
}

// hasName is false if the header's cell looks like the first write-up of a table
// without a header.
func (p *Plan) hasName(column int) bool {
	var c content
	name := p.Columns[column].Name
	c.add(name)
	return c.lists+c.boxes+c.prose == 0 || strings.ContainsAny(name, "?:") || p.ESD != Absent || p.ids() != Absent || p.Has("timestamp")
}
