package export

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// A summary is the script as plain values. It is the layout of the JSON file,
// and what the report is filled from.
type summary struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Name    string `json:"name"`
	Origin  string `json:"origin"`
	ESDs    int    `json:"esds"`
	Steps   int    `json:"steps"`

	Events       []event       `json:"events"`
	Arrows       []arrow       `json:"arrows"`
	Participants []participant `json:"participants"`
	// Unassigned holds the steps of event 0.
	Unassigned []wording `json:"unassigned"`
	// Settings is nil for a result that no sampler made.
	Settings *scriptmodel.Config `json:"settings"`
}

// An event has nil for a number that is missing.
type event struct {
	Event       int       `json:"event"`
	Name        string    `json:"name"`
	Steps       int       `json:"steps"`
	Share       float64   `json:"share"`
	Realization *float64  `json:"realization"`
	Rho         *float64  `json:"rho"`
	Flexibility *float64  `json:"flexibility"`
	Confidence  *float64  `json:"confidence"`
	Optional    bool      `json:"optional"`
	Rare        bool      `json:"rare"`
	Free        bool      `json:"free"`
	Repeated    bool      `json:"repeated"`
	Instead     []int     `json:"instead"`
	Cast        []part    `json:"cast"`
	Wordings    []wording `json:"wordings"`
}

type arrow struct {
	From        int         `json:"from"`
	To          int         `json:"to"`
	Probability float64     `json:"probability"`
	Share       float64     `json:"share"`
	Kind        script.Kind `json:"kind"`
	ESDs        int         `json:"esds"`
	Wait        *float64    `json:"wait"`
}

type participant struct {
	Participant int    `json:"participant"`
	Name        string `json:"name"`
	Mentions    int    `json:"mentions"`
	Heads       string `json:"heads"`
}

type part struct {
	Participant int     `json:"participant"`
	Name        string  `json:"name"`
	Share       float64 `json:"share"`
}

// A wording is a step's text and how often it was typed.
type wording struct {
	Text  string `json:"text"`
	Count int    `json:"count"`

	confidence float64 // summed over its steps
}

func summarize(r *scriptmodel.Result) summary {
	c, o := r.Corpus(), script.Of(r).Graph()
	steps := wordings(r, len(o.Nodes))
	s := summary{
		Format: jsonFormat, Version: jsonVersion, Name: c.Name, Origin: c.Origin, ESDs: len(c.ESDs), Steps: c.NumSteps(),
		Events: []event{}, Arrows: []arrow{}, Participants: participants(r), Unassigned: steps[0],
	}
	if cfg := r.Config(); cfg.Chains > 0 {
		s.Settings = &cfg
	}
	events := r.Events()
	counts := table.Ints(events, "steps")
	numbers := func(column string) []*float64 { return present(events.Col(column).Float()) }
	realization, rho, flexibility, confidence := numbers("realization"), numbers("rho"), numbers("flexibility"), numbers("confidence")
	for e, node := range o.Nodes {
		s.Events = append(s.Events, event{
			Event: node.Event, Name: node.Name, Steps: counts[e], Share: node.Share,
			Realization: realization[e], Rho: rho[e], Flexibility: flexibility[e], Confidence: confidence[e],
			Optional: node.Optional, Rare: node.Rare, Free: node.Free, Repeated: node.Repeated, Instead: append([]int{}, node.Instead...), Cast: []part{}, Wordings: steps[node.Event],
		})
	}
	cast := r.Cast()
	types, names, shares := table.Ints(cast, "participant"), cast.Col("participant_name").Records(), cast.Col("share").Float()
	for row, e := range table.Ints(cast, "event") {
		s.Events[e-1].Cast = append(s.Events[e-1].Cast, part{types[row], names[row], shares[row]})
	}
	for _, a := range o.Arrows {
		s.Arrows = append(s.Arrows, arrow{a.From, a.To, a.Probability, a.Share, a.Kind, a.ESDs, present([]float64{a.Wait})[0]})
	}
	return s
}

func present(values []float64) []*float64 {
	pointers := make([]*float64, len(values))
	for i := range values {
		if !math.IsNaN(values[i]) {
			pointers[i] = &values[i]
		}
	}
	return pointers
}

func participants(r *scriptmodel.Result) []participant {
	types := r.ParticipantTypes()
	mentions, heads := table.Ints(types, "mentions"), types.Col("heads").Records()
	all := []participant{}
	for p, name := range types.Col("name").Records() {
		all = append(all, participant{p + 1, name, mentions[p], heads[p]})
	}
	return all
}

// wordings lists the distinct steps of each event from 0 on: the commonest
// first, and among equals those that most surely belong to the event.
func wordings(r *scriptmodel.Result, events int) [][]wording {
	type key struct {
		event int
		text  string
	}
	lists, places := make([][]wording, events+1), map[key]int{}
	for e := range lists {
		lists[e] = []wording{}
	}
	steps := r.Assignments()
	texts, confidence := steps.Col("text").Records(), steps.Col("confidence").Float()
	for row, e := range table.Ints(steps, "event") {
		place, seen := places[key{e, texts[row]}]
		if !seen {
			place = len(lists[e])
			places[key{e, texts[row]}] = place
			lists[e] = append(lists[e], wording{Text: texts[row]})
		}
		lists[e][place].Count++
		lists[e][place].confidence += confidence[row]
	}
	for _, list := range lists {
		slices.SortStableFunc(list, func(a, b wording) int {
			return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(b.confidence, a.confidence))
		})
	}
	return lists
}

func title(c *corpus.Corpus) string { return cmp.Or(c.Name, "Script") }

// eventLabel names an event as the plots do.
func eventLabel(event int, name string) string {
	if event == 0 {
		return "no event"
	}
	return fmt.Sprintf("%d. %s", event, name)
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
