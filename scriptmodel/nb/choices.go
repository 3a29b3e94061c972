package nb

import (
	"encoding/json"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// choices are what a user has set in the panel. Each model has its own
// settings, so a look at the other one wipes no tuning.
type choices struct {
	Model           string
	Default, Thesis scriptmodel.Config
	Pinned          scriptmodel.Config

	start             scriptmodel.Config
	touched, recalled bool
}

// modelControl is the one control that is not named after a setting.
const modelControl = "model"

func newChoices(start scriptmodel.Config) choices {
	c := choices{Model: presetOf(start), Default: scriptmodel.Default(), Thesis: scriptmodel.Thesis(), Pinned: start, start: start}
	c.Default.Workers, c.Thesis.Workers = start.Workers, start.Workers
	*c.chosen() = start
	return c
}

func (c *choices) chosen() *scriptmodel.Config {
	if c.Model == "thesis" {
		return &c.Thesis
	}
	return &c.Default
}

func (c *choices) current() scriptmodel.Config { return *c.chosen() }

// apply ignores what it does not understand. The page then shows what is set.
func (c *choices) apply(a action) {
	switch {
	case a.Do == "recall":
		c.recall(a.Value)
		return
	case a.Do == "set" && a.Name == modelControl:
		c.Model = a.Value
	case a.Do == "set":
		if cfg, err := c.current().With(a.Name, a.Value); err == nil {
			*c.chosen() = cfg
		}
	case a.Do == "pin":
		c.Pinned = c.current()
	case a.Do == "reset":
		pinned := c.Pinned
		*c = newChoices(c.start)
		c.Pinned = pinned
	}
	c.touched = true
}

// memory is what a page keeps, for a later run of the same cell to recall.
func (c *choices) memory() string { return string(Must(json.Marshal(c))) }

func (c *choices) recall(memory string) {
	if earlier := *c; !c.touched && json.Unmarshal([]byte(memory), &earlier) == nil && earlier != *c {
		*c, c.recalled = earlier, true
	}
}
