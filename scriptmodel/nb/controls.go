package nb

import (
	_ "embed" // for the templates
	"html/template"
	"net/url"
	"strconv"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

//go:embed explore.html
var exploreHTML string

var templates = template.Must(template.New("").Parse(exploreHTML))

func fill(name string, data any) string {
	var out strings.Builder
	Check(templates.ExecuteTemplate(&out, name, data))
	return out.String()
}

// controls are one drawing of the form. Every change sends the whole form, so a
// lost or late message cannot leave the fit at odds with the sliders. GoNB's
// own widgets send one integer each, in no sure order.
type controls struct {
	// Address is where the form sends. It is empty when nothing listens.
	Address string
	// Edition tells this drawing's messages from those of earlier ones.
	Edition int
	Config  scriptmodel.Config
}

func (c controls) Sliders() []slider { return slidersFor(c.Config) }

func (c controls) output() output {
	return output{text: "(sliders, while the cell runs in JupyterLab)", html: fill("controls", c)}
}

// read returns the settings that a message from this form stands for. Choosing
// another preset brings all its settings, or start's if start is of that preset.
func (c controls) read(form url.Values, start scriptmodel.Config) (cfg scriptmodel.Config, err error) {
	cfg = c.Config
	switch preset := form.Get("preset"); preset {
	case presetOf(cfg):
	case presetOf(start):
		return start, nil
	default:
		return scriptmodel.Preset(preset)
	}
	cfg.NoGMM, cfg.NoCovar = !form.Has("order"), !form.Has("wordnet")
	for _, s := range c.Sliders() {
		if cfg, err = s.set(cfg, form.Get(s.Name)); err != nil {
			return cfg, err
		}
	}
	return cfg, nil
}

// suit reports whether the form has the right sliders for cfg.
func (c controls) suit(cfg scriptmodel.Config) bool {
	return cfg.Extended == c.Config.Extended && cfg.NoGMM == c.Config.NoGMM && cfg.NoCovar == c.Config.NoCovar
}

// number reads a counter of the form. What is not one counts as 0.
func number(form url.Values, name string) int {
	n, _ := strconv.Atoi(form.Get(name))
	return n
}
