package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
)

// readJSON brings each shape of JSON into a table, so that keys are found and
// checked just as columns are.
func (in Input) readJSON(p *part, text string) error {
	values, err := parseJSON(text)
	if err != nil {
		return err
	}
	if len(values) == 1 {
		values = in.unwrap(values[0])
	}
	if len(values) == 0 {
		return errors.New("there are no steps in it")
	}
	if !slices.ContainsFunc(values, func(v node) bool { return v.isList() || in.stepsOf(v).isList() }) {
		return in.readRecords(p, values)
	}
	return in.readNested(p, values)
}

// readNested reads ESDs that each hold a list of their steps.
func (in Input) readNested(p *part, esds []node) error {
	records, numbered, err := in.flatten(p, esds)
	if err != nil || len(records) == 0 {
		return err
	}
	in.ESDColumn, in.ScenarioColumn = esdKey, scenarioKey
	if err := in.readRecords(p, records); err != nil {
		return err
	}
	if numbered && len(p.drafts) == 1 {
		p.drafts[0].id = "" // It may take its file's name.
	}
	return nil
}

// The keys under which flatten hands an ESD's fields down to its steps.
const (
	esdKey      = "(ESD of the step)"
	scenarioKey = "(scenario of the step)"
)

// unwrap returns the ESDs or records of a document that is a single value.
func (in Input) unwrap(root node) []node {
	isScalar := func(n node) bool { return n.kind == 0 }
	holdsScalars := func(n node) bool { return n.isList() && slices.ContainsFunc(n.children, isScalar) }
	switch {
	case root.isList() && slices.ContainsFunc(root.children, func(n node) bool { return !isScalar(n) }):
		return root.children
	case root.isList() && len(root.children) == 0:
		return nil
	case !root.isObject() || in.stepsOf(root).isList():
		return []node{root}
	}
	lists := slices.DeleteFunc(slices.Clone(root.children), func(n node) bool { return !n.isList() })
	if i := slices.IndexFunc(lists, func(n node) bool { return nameKey(n.key) == "esds" }); i >= 0 {
		lists = lists[i : i+1]
	}
	switch {
	case len(lists) == 1 && !holdsScalars(lists[0]):
		return lists[0].children // {"data": [...]}
	case len(lists) == len(root.children):
		return root.children // {"ann": [...], "bob": [...]}
	}
	return []node{root}
}

// stepsOf returns the list of steps in an ESD's object, or a node that is no list.
func (in Input) stepsOf(esd node) node {
	keys := []string{"steps", "events", "items", "actions", "sentences", "text", nameKey(in.TextColumn)}
	for _, field := range esd.children {
		if field.isList() && field.key != "" && slices.Contains(keys, nameKey(field.key)) {
			return field
		}
	}
	return node{}
}

// flatten returns a record per step, and whether the ESDs had no ids.
func (in Input) flatten(p *part, esds []node) (records []node, numbered bool, err error) {
	seen := map[[2]string]bool{}
	for i, esd := range esds {
		steps, id, scenario, err := in.describeESD(esd)
		if err != nil {
			return nil, false, fmt.Errorf("%s: %w", esd.at(), err)
		}
		if numbered = id == ""; numbered {
			id = strconv.Itoa(i + 1)
		}
		key := [2]string{textKey(scenario), id}
		if seen[key] {
			return nil, false, fmt.Errorf("%s: an earlier ESD also has the id %s", esd.at(), quote(id))
		}
		seen[key] = true
		if len(steps) == 0 {
			p.note(esd.at(), "skipped an ESD without steps")
		}
		if len(steps) > MaxStepsPerESD {
			return nil, false, fmt.Errorf("%s: %w", esd.at(), tooManySteps(id))
		}
		if len(records)+len(steps) > maxSteps {
			return nil, false, tooMany(esd.at(), "steps", maxSteps)
		}
		for _, step := range steps {
			fields, err := in.fieldsOf(step)
			if err != nil {
				return nil, false, err
			}
			fields = append(fields, node{key: esdKey, text: id}, node{key: scenarioKey, text: scenario})
			records = append(records, node{kind: '{', line: step.line, children: fields})
		}
	}
	return records, numbered, nil
}

func (in Input) describeESD(esd node) (steps []node, id, scenario string, err error) {
	if esd.isList() {
		return esd.children, clean(esd.key), "", nil
	}
	list := in.stepsOf(esd)
	if !list.isList() {
		return nil, "", "", errors.New(`this ESD has no list of "steps", as the others do`)
	}
	fields := row{}
	for _, field := range esd.children {
		fields.cells = append(fields.cells, clean(field.text))
	}
	s := newColumnSet(esd.keys())
	idColumn, scenarioColumn := s.named(in.ESDColumn), s.named(in.ScenarioColumn)
	id, scenario = fields.cell(s.usual(idColumn, esdRole())), fields.cell(s.usual(scenarioColumn, scenarioRole()))
	return list.children, id, scenario, s.err
}

func (in Input) fieldsOf(step node) ([]node, error) {
	switch {
	case step.isList():
		return nil, fmt.Errorf("%s: a step is a list, but must be a string or an object", step.at())
	case !step.isObject() && in.TextColumn != "":
		return []node{{key: in.TextColumn, text: step.text}}, nil
	case !step.isObject():
		return []node{{key: "text", text: step.text}}, nil
	}
	var fields []node
	for _, field := range step.children {
		if field.key == "parse" && field.isObject() { // As a Corpus is marshalled.
			fields = append(fields, field.children...)
		} else {
			fields = append(fields, field)
		}
	}
	return fields, nil
}
