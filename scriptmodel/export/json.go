package export

import (
	"encoding/json"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

const (
	jsonFormat = "scriptmodel-script"
	// jsonVersion goes up when a key is removed or changes its meaning, not when one is added.
	jsonVersion = 1
)

// JSON writes the script for other programs: its events with their steps and
// participants, the arrows of its graph, and the settings. docs/export.md lists
// the keys. To go on working with a result in Go, use [scriptmodel.Result.Save].
func JSON(r *scriptmodel.Result, path string) error { return save(r, path, renderJSON) }

func renderJSON(r *scriptmodel.Result) ([]byte, error) {
	data, err := json.MarshalIndent(summarize(r), "", " ")
	return append(data, '\n'), err
}
