package scriptmodel

import (
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
)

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
