package pile

import (
	"strconv"
	"strings"

	"github.com/go-gota/gota/dataframe"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// WriteUps has a row for each fitted write-up.
func WriteUps(s *script.Script) script.Table { return writeUps(s, s.Text.Corpus, Profiles(s)) }

// NewWriteUps has a row for each labelled write-up, with more columns after those of [WriteUps].
func NewWriteUps(l *script.Labelled, more ...table.Cells) script.Table {
	return writeUps(l.Script, l.Text.Corpus, profilesOf(l.Script, text.ByESD(l.Text, l.Assigned)), more...)
}

func writeUps(s *script.Script, c *corpus.Corpus, profiles []Profile, more ...table.Cells) script.Table {
	return script.ESDTable(c, append([]table.Cells{
		table.Integers("variant", func(d int) int { return profiles[d].Variant + 1 }),
		table.Floats("typicality", func(d int) float64 { return profiles[d].Typicality }),
		table.Integers("steps", func(d int) int { return len(c.ESDs[d].Steps) }),
		table.Integers("repeats", func(d int) int { return profiles[d].Repeats }),
		table.Integers("last_event", func(d int) int { return profiles[d].Last }),
		table.Texts("last_name", func(d int) string { return s.Name(profiles[d].Last) }),
		table.Texts("why_odd", func(d int) string { return profiles[d].Odd }),
	}, more...)...)
}

// Table has a row for each variant.
func (v *Variants) Table() dataframe.DataFrame {
	rows := table.New(table.Int("variant"), table.Text("name"), table.Int("esds"), table.Float("share"), table.Text("marker_names"), table.Text("markers"))
	for k, own := range v.All {
		names, numbers := v.list(own.Markers, "; ")
		rows.Add(k+1, own.Name, own.ESDs, float64(own.ESDs)/float64(len(v.Assigned)), names, numbers)
	}
	return rows.Frame()
}

// PathTable has a row for each of the commonest paths, one for all other paths, and one for each ending.
func (v *Variants) PathTable() dataframe.DataFrame {
	const most = 30
	rows := table.New(table.Text("kind"), table.Int("esds"), table.Float("share"), table.Text("names"), table.Text("events"))
	add := func(kind string, p Path) {
		names, numbers := v.list(p.Events, " > ")
		rows.Add(kind, p.ESDs, float64(p.ESDs)/float64(len(v.Assigned)), names, numbers)
	}
	var others Path
	for i, p := range v.Paths() {
		if i < most {
			add("path", p)
		} else {
			others.ESDs += p.ESDs
		}
	}
	if others.ESDs > 0 {
		add("other paths", others)
	}
	for _, p := range v.Endings() {
		add("ending", p)
	}
	return rows.Frame()
}

func (v *Variants) list(events []int, separator string) (names, numbers string) {
	var named, numbered []string
	for _, e := range events {
		named, numbered = append(named, v.script.Name(e)), append(numbered, strconv.Itoa(e))
	}
	return strings.Join(named, separator), strings.Join(numbered, separator)
}
