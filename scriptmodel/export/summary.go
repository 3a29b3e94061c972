package export

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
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
	Speaker     string    `json:"speaker"`
	Description string    `json:"description"`
	NamedBy     string    `json:"named_by"`
	DescribedBy string    `json:"described_by"`
	Steps       int       `json:"steps"`
	Share       float64   `json:"share"`
	Starts      float64   `json:"starts"`
	Ends        float64   `json:"ends"`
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
	// OtherWordings counts those that a large corpus has beyond Wordings.
	OtherWordings int `json:"other_wordings,omitempty"`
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
	step, esd  int     // of its first use
}

// summarize leaves out the wordings.
func summarize(r *scriptmodel.Result) summary {
	s := fitting.ScriptOf(r)
	c, graph := s.Text.Corpus, s.Graph()
	out := summary{
		Format: jsonFormat, Version: jsonVersion, Name: c.Name, Origin: c.Origin, ESDs: len(c.ESDs), Steps: len(s.Assigned),
		Events: []event{}, Arrows: []arrow{}, Participants: []participant{},
	}
	if cfg := r.Config(); cfg.Chains > 0 {
		out.Settings = &cfg
	}
	for _, node := range graph.Nodes {
		out.Events = append(out.Events, newEvent(node, s.Events[node.Event-1]))
	}
	for e := range out.Events {
		out.Events[e].Starts, out.Events[e].Ends = graph.AtBorders(e + 1)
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

func newEvent(node script.Node, e script.Event) event {
	out := event{
		Event: node.Event, Name: e.Name, Steps: e.Steps, Share: node.Share,
		Speaker: e.Speaker, Description: e.Description, NamedBy: e.NamedBy.String(), DescribedBy: e.DescribedBy.String(),
		Realization: present(e.Realization.Value), Flexibility: present(e.Flexibility.Value), Confidence: present(e.Confidence),
		Optional: node.Optional, Rare: node.Rare, Free: node.Free, Repeated: node.Repeated,
		Instead: append([]int{}, node.Instead...), Cast: []part{},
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
	lists, places := make([][]wording, len(s.Events)+1), make([]map[string]int32, len(s.Events)+1)
	for e := range lists {
		lists[e], places[e] = []wording{}, map[string]int32{}
	}
	for at := range s.Text.All() {
		e := s.Assigned[at.Index]
		place, seen := places[e][at.Step.Text]
		if !seen {
			place = int32(len(lists[e]))
			places[e][at.Step.Text] = place
			lists[e] = append(lists[e], wording{Text: at.Step.Text, step: at.Index, esd: at.ESD})
		}
		lists[e][place].Count++
		if s.Confidence != nil {
			lists[e][place].confidence += s.Confidence[at.Index]
		}
	}
	for _, list := range lists {
		slices.SortFunc(list, commonestFirst)
	}
	return lists
}

func commonestFirst(a, b wording) int {
	return cmp.Or(b.Count-a.Count, cmp.Compare(b.confidence, a.confidence), a.step-b.step)
}

func title(c *corpus.Corpus) string { return cmp.Or(c.Name, "Script") }
