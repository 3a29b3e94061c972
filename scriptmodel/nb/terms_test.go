package nb

import (
	"testing"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

func TestMessagesNameFields(t *testing.T) {
	for message, want := range map[string]string{
		"setting event-types is 300":                             "setting EventTypes is 300",
		"types times chains is 9: lower event-types or chains":   "types times chains is 9: lower EventTypes or Chains",
		"setting moves is thesis: set repeat-plus to 0.":         "setting Moves is thesis: set RepeatPlus to 0.",
		"give --esd-column \"--run\", --keep-column or --out":    "give Input.ESDColumn \"--run\", Input.Keep or --out",
		"3 draws after the burn-in. Set chains to 4.":            "3 draws after the burn-in. Set Chains to 4.",
		"choose one with --sheet (Input.Sheet)":                  "choose one with Input.Sheet",
		"name it with --encoding NAME (Input.Encoding)":          "name it with Input.Encoding",
		"choose with --layout long or wide (Input.Layout)":       "choose with Input.Layout long or wide",
		`data/no-gmm/burn-in.csv: no step "set gamma \" no-gmm"`: `data/no-gmm/burn-in.csv: no step "set gamma \" no-gmm"`,
	} {
		if got := inGoTerms(message); got != want {
			t.Errorf("got %s\nwant %s", got, want)
		}
	}
	for _, setting := range scriptmodel.Settings() {
		if fieldOf(setting.Name) == "" {
			t.Errorf("no field is named after %s", setting.Name)
		}
	}
}
