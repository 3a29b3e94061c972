package export

import (
	"cmp"
	"math"
	"slices"
	"strings"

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
	First      int     `json:"-"` // the number of the first write-up that has it
}

func summarize(r *scriptmodel.Result) summary {
	s := script.Of(r)
	c, graph, steps := s.Text.Corpus, s.Graph(), wordings(s)
	out := summary{
		Format: jsonFormat, Version: jsonVersion, Name: c.Name, Origin: c.Origin, ESDs: len(c.ESDs), Steps: len(s.Assigned),
		Events: []event{}, Arrows: []arrow{}, Participants: []participant{}, Unassigned: steps[script.None],
	}
	if cfg := r.Config(); cfg.Chains > 0 {
		out.Settings = &cfg
	}
	for _, node := range graph.Nodes {
		out.Events = append(out.Events, newEvent(node, s.Events[node.Event-1], steps[node.Event]))
	}
	for _, a := range graph.Arrows {
		out.Arrows = append(out.Arrows, arrow{a.From, a.To, a.Probability, a.Share, a.Kind, a.ESDs, present(a.Wait)})
	}
	for p, each := range s.Participants {
		var nouns []string
		for _, head := range each.Heads {
			nouns = append(nouns, head.Word)
		}
		out.Participants = append(out.Participants, participant{p + 1, each.Name(), each.Mentions(), strings.Join(nouns, ", ")})
	}
	return out
}

func newEvent(node script.Node, e script.Event, steps []wording) event {
	out := event{
		Event: node.Event, Name: e.Name, Steps: e.Steps, Share: node.Share,
		Realization: present(e.Realization.Value), Flexibility: present(e.Flexibility.Value), Confidence: present(e.Confidence),
		Optional: node.Optional, Rare: node.Rare, Free: node.Free, Repeated: node.Repeated,
		Instead: append([]int{}, node.Instead...), Cast: []part{}, Wordings: steps,
	}
	if e.Rho != nil {
		out.Rho = present(e.Rho.Value)
	}
	for _, p := range e.Cast {
		out.Cast = append(out.Cast, part{p.Participant, p.Name, p.Share})
	}
	return out
}

func present(value float64) *float64 {
	if math.IsNaN(value) {
		return nil
	}
	return &value
}

// wordings lists the distinct steps of each event from 0 on: the commonest
// first, and among equals those that most surely belong to the event.
func wordings(s *script.Script) [][]wording {
	type key struct {
		event int
		text  string
	}
	lists, places := make([][]wording, len(s.Events)+1), map[key]int{}
	for e := range lists {
		lists[e] = []wording{}
	}
	for at := range s.Text.All() {
		e := s.Assigned[at.Index]
		place, seen := places[key{e, at.Step.Text}]
		if !seen {
			place = len(lists[e])
			places[key{e, at.Step.Text}] = place
			lists[e] = append(lists[e], wording{Text: at.Step.Text, First: at.ESD + 1})
		}
		lists[e][place].Count++
		if s.Confidence != nil {
			lists[e][place].confidence += s.Confidence[at.Index]
		}
	}
	for _, list := range lists {
		slices.SortStableFunc(list, commonestFirst)
	}
	return lists
}

func commonestFirst(a, b wording) int {
	return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(b.confidence, a.confidence))
}

func title(c *corpus.Corpus) string { return cmp.Or(c.Name, "Script") }
