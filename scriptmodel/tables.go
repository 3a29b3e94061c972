package scriptmodel

import (
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

// Assignments returns a row for each step: esd, position, text, event, name,
// confidence, gold, gold_status. Confidence, from 0 to 1, is the chance that the step means
// the same as most of its event or, in the thesis's model, how far the chains' draws
// agree on that. It is 0 for an event's only step. Gold_status is "event" or, where gold is empty, says why:
// the step was labelled as "no event", or is "unlabelled". The input's other
// columns follow, here and in [Result.Participants] and [Result.Inversions].
func (r *Result) Assignments() dataframe.DataFrame { return r.script().Assignments().Frame() }

// Events returns the script, a row for each event:
//
//	event, name
//	steps        how many steps it has
//	realization  the probability that an ESD has it; an optional event's is low
//	rho          its dispersion: the higher, the less often later events precede it
//	realization_low, realization_high, rho_low, rho_high
//	flexibility  the share of its meetings with other events that are out of order
//	flexibility_low, flexibility_high
//	confidence   the mean of its steps'
//	examples     typical steps, separated by " | "
//	order        "fixed", "loose", "free" (it comes in either order with an event
//	             that it often meets) or, from a single ESD, "unknown"
//	named_by, description, described_by
//	             from readers: see [Answers] and [Describe]
//	speaker      who says its steps, in a conversation
//
// Low and high bound 90% intervals. Realization's is approximate: it is that of a
// proportion, widened by a rule of thumb for doubtful labels. Those of rho and
// flexibility take the labels as given. Each is stretched where needed to hold
// its value, since in the thesis's model rho is a single draw.
// The last event has no rho, since no event is later.
func (r *Result) Events() dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Text("name"), table.Int("steps"), table.Float("realization"), table.Float("rho"),
		table.Float("realization_low"), table.Float("realization_high"), table.Float("rho_low"), table.Float("rho_high"),
		table.Float("flexibility"), table.Float("flexibility_low"), table.Float("flexibility_high"),
		table.Float("confidence"), table.Text("examples"), table.Text("order"),
		table.Text("named_by"), table.Text("description"), table.Text("described_by"), table.Text("speaker"))
	for e, event := range r.script().Events {
		rho := script.NoInterval()
		if event.Rho != nil {
			rho = event.Rho.Widened()
		}
		realized, flexible := event.Realization, event.Flexibility
		rows.Add(e+1, event.Name, event.Steps, realized.Value, rho.Value, realized.Low, realized.High, rho.Low, rho.High,
			flexible.Value, flexible.Low, flexible.High, event.Confidence, strings.Join(event.Examples, " | "), string(event.Order),
			event.NamedBy.String(), event.Description, event.DescribedBy.String(), event.Speaker)
	}
	return rows.Frame()
}

// TopWords returns up to n of each event's commonest words:
// event, name, rank, word, count, probability.
func (r *Result) TopWords(n int) dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Text("name"), table.Int("rank"), table.Text("word"), table.Int("count"), table.Float("probability"))
	for e, event := range r.script().Events {
		for rank, word := range event.Words[:min(max(n, 0), len(event.Words))] {
			rows.Add(e+1, event.Name, rank+1, word.Word, word.Count, word.Probability)
		}
	}
	return rows.Frame()
}

// CoAssignment returns, for every two events, the share of the chains' draws
// that give a step of one and a step of the other the same type:
// event, other, name, other_name, probability. Events that the chains confuse
// stand out. A result without chains has no rows.
func (r *Result) CoAssignment() dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Int("other"), table.Text("name"), table.Text("other_name"), table.Float("probability"))
	s := r.script()
	for a, shares := range s.CoAssignment {
		for b, share := range shares {
			rows.Add(a+1, b+1, s.Name(a+1), s.Name(b+1), share)
		}
	}
	return rows.Frame()
}

// Precedence returns, for every two events, the probability that one comes
// before the other in an ESD with both, and the number of such ESDs:
// before, after, before_name, after_name, probability, esds, relation. The
// relation is "either order", "one or the other" for events that ESDs do not
// have both of, or else "before" or "after", whichever is likelier.
func (r *Result) Precedence() dataframe.DataFrame {
	rows := table.New(table.Int("before"), table.Int("after"), table.Text("before_name"), table.Text("after_name"), table.Float("probability"), table.Int("esds"), table.Text("relation"))
	s := r.script()
	graph := s.Graph()
	for a := 1; a <= len(s.Events); a++ {
		for b := 1; b <= len(s.Events); b++ {
			if a != b {
				rows.Add(a, b, s.Name(a), s.Name(b), s.Precedes(a, b), s.Together(a, b), graph.Relation(a, b))
			}
		}
	}
	return rows.Frame()
}

// Inversions returns, for each event of each ESD, the number of later events of
// the script that first occur before it does: esd, event, inversions, name.
func (r *Result) Inversions() dataframe.DataFrame { return r.script().InversionTable().Frame() }

// Arrows returns the script's graph, a row for each common way from one event
// directly to another, with at most steps of no event between. A way is common if a
// fifth of the ESDs with its first event take it, or if it is a branch.
//
//	from, to, from_name, to_name
//	kind         "then"; "either order"; "one or the other", for a branch; or
//	             "again", for a way back to an event that the ESD has had
//	esds, share  how many ESDs go that way, and their part of those with from
//	probability  that from first comes before to, as in [Result.Precedence]
//	wait         the median time between the two steps in seconds, if they have times
func (r *Result) Arrows() dataframe.DataFrame {
	rows := table.New(table.Int("from"), table.Int("to"), table.Text("from_name"), table.Text("to_name"), table.Text("kind"),
		table.Int("esds"), table.Float("share"), table.Float("probability"), table.Float("wait"))
	s := r.script()
	for _, a := range s.Graph().Arrows {
		rows.Add(a.From, a.To, s.Name(a.From), s.Name(a.To), string(a.Kind), a.ESDs, a.Share, a.Probability, a.Wait)
	}
	return rows.Frame()
}

// Participants returns a row for each mention: esd, position, head, participant,
// participant_name, event, name. Head is the lemma of the head noun. Participant
// types count from 1, the most mentioned first. A type's name is that of
// [Result.Cast], so it can differ from event to event. Name is the event's.
func (r *Result) Participants() dataframe.DataFrame { return r.script().MentionTable().Frame() }

// ParticipantTypes returns a row for each type: participant, name, mentions,
// heads. Heads lists its nouns between commas, the commonest first.
func (r *Result) ParticipantTypes() dataframe.DataFrame {
	rows := table.New(table.Int("participant"), table.Text("name"), table.Int("mentions"), table.Text("heads"))
	for p, participant := range r.script().Participants {
		var nouns []string
		for _, head := range participant.Heads {
			nouns = append(nouns, head.Word)
		}
		rows.Add(p+1, participant.Name(), participant.Mentions(), strings.Join(nouns, ", "))
	}
	return rows.Frame()
}

// Cast tells which participant types take part in which event: event, name,
// participant, participant_name, mentions, share. Share is the part of the
// event's steps that mention the type. Its name is the noun that those steps use
// most, or several between slashes where no one noun covers half of them.
func (r *Result) Cast() dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Text("name"), table.Int("participant"), table.Text("participant_name"), table.Int("mentions"), table.Float("share"))
	for e, event := range r.script().Events {
		for _, p := range event.Cast {
			rows.Add(e+1, event.Name, p.Participant, p.Name, p.Mentions, p.Share)
		}
	}
	return rows.Frame()
}
