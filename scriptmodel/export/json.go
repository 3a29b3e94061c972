package export

import (
	"encoding/json"
	"io"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
)

const (
	jsonFormat = "scriptmodel-script"
	// jsonVersion goes up when a key is removed or changes its meaning, not when one is added.
	jsonVersion = 1
)

// JSON writes the script for other programs: its events with their steps and
// participants, the arrows of its graph, and the settings. docs/export.md lists
// the keys. To go on working with a result in Go, use [scriptmodel.Result.Save].
func JSON(r *scriptmodel.Result, path string) error { return Options{All: true}.json(r, path) }

// fewWordings is how many each event of a large corpus keeps, unless all are asked for.
const fewWordings = 100

func (o Options) json(r *scriptmodel.Result, path string) error {
	out, s := summarize(r), fitting.ScriptOf(r)
	for e, all := range wordings(s) {
		kept := all
		if o.spares(len(s.Assigned)) {
			kept = all[:min(len(all), fewWordings)]
		}
		if e == script.None {
			out.Unassigned = kept
		} else {
			out.Events[e-1].Wordings, out.Events[e-1].OtherWordings = kept, len(all)-len(kept)
		}
	}
	return disk.Stream(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(out)
	})
}
