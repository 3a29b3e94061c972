package nb

import (
	"embed"
	"encoding/json"
	"html/template"
	"os"
	"strings"
	"sync"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/comms"
	"github.com/janpfeifer/gonb/gonbui/protocol"
)

//go:embed *.html *.js
var assets embed.FS

// templates are parsed on first use, since most cells show no panel.
var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"join": strings.Join}).ParseFS(assets, "*.html"))
})

func fill(name string, data any) string {
	var out strings.Builder
	if err := templates().ExecuteTemplate(&out, name, data); err != nil {
		panic(err) // the templates are ours
	}
	return out.String()
}

// A page is the cell's end of the line to the panel in the browser.
//
// All traffic goes through Jupyter's own socket for the kernel, behind its
// login, and no port is opened here. The panel sends comm messages. It is sent
// its state as updates of an empty output, since Jupyter gives those to every
// page that listens, while GoNB's comms serve only the last one that connected.
type page struct {
	// id names the panel's output, and the panel in messages.
	id       string
	messages chan message
}

// stateType is the MIME type of a [state]. No front end draws it.
const stateType protocol.MIMEType = "application/vnd.scriptmodel.panel"

// A message holds all of a page's actions that it has not seen taken. So one
// that is lost, late or repeated does no harm.
type message struct {
	Page string `json:"page"`
	// First counts the page's actions before these.
	First   int      `json:"first"`
	Actions []action `json:"actions"`
	// Leaving says that the page is closing, and may not show the panel again.
	Leaving bool `json:"leaving"`
	// Fleeting says that nothing would put the panel back after a reload. Such a
	// page speaks up now and then, since its word of leaving can be lost.
	Fleeting bool `json:"fleeting"`
	// Hidden says that the page is in a tab behind others.
	Hidden bool `json:"hidden"`
}

// An action is one thing that a user did.
type action struct {
	// Do is finish or close in any panel; set, pin, reset or recall among the sliders;
	// and answer, skip, rename, merge, split or undo in a review.
	Do    string `json:"do"`
	Name  string `json:"name"`
	Value string `json:"value"`
	// Event and Other are numbered as in the view that the user saw, which is that of Turn.
	Event int `json:"event,string"`
	Other int `json:"other,string"`
	Turn  int `json:"turn,string"`
}

// A state is all that a page needs to show the panel.
type state struct {
	Panel    string         `json:"panel"`
	Taken    map[string]int `json:"taken"`
	Controls []control      `json:"controls"`
	View     string         `json:"view"`
	// Stale says that the view is about to be replaced.
	Stale  bool   `json:"stale"`
	Notice string `json:"notice"`
	// Announcement is for a screen reader.
	Announcement string `json:"announcement"`
	Memory       string `json:"memory"`
	Finishing    bool   `json:"finishing"`
	// Still, at the end, takes the whole panel's place.
	Still string `json:"still"`
}

// kernelID is empty unless a Jupyter server, which may have a page, started the kernel.
func kernelID() string {
	if !gonbui.IsNotebook {
		return ""
	}
	return os.Getenv(protocol.GONB_JUPYTER_KERNEL_ID_ENV)
}

// openPage shows a panel of the kind "sliders" or "review", which names its template
// and its script. The browser keeps each state's Memory under memoryKey.
func openPage(kind string, data any, memoryKey string) *page {
	p := &page{id: "scriptmodel-" + gonbui.UniqueId(), messages: make(chan message)}
	script := func(name string) template.JS { return template.JS(Must(assets.ReadFile(name + ".js"))) }
	p.replace(output{text: "(a panel, while the cell runs in JupyterLab)", html: fill("live", map[string]any{
		"ID": p.id, "Kernel": kernelID(), "Memory": memoryKey,
		"Content": template.HTML(fill(kind, data)), "Scripts": []template.JS{script(kind), script("panel")},
	})})
	p.publish(state{})
	// GoNB calls this on a new goroutine each time. Its Unsubscribe can leave a lock held.
	comms.Subscribe(p.id, func(_, text string) {
		var m message
		if json.Unmarshal([]byte(text), &m) == nil && m.First >= 0 {
			p.messages <- m
		}
	})
	return p
}

func (p *page) replace(o output) { o.showIn(p.id) }

func (p *page) publish(s state) {
	s.Panel = p.id
	p.sendUnseen(map[protocol.MIMEType]any{protocol.MIMETextPlain: "", stateType: string(Must(json.Marshal(s)))})
}

func (p *page) sendUnseen(data map[protocol.MIMEType]any) {
	send(&protocol.DisplayData{DisplayID: p.id + "-state", Data: data})
}

// close leaves still in the panel's place, also on a page that no longer ties
// the cell to its outputs. After Finish the pages forget the choices.
func (p *page) close(still output, finished bool) {
	p.publish(state{Still: still.html, Finishing: finished})
	p.sendUnseen(map[protocol.MIMEType]any{protocol.MIMETextPlain: ""})
	p.replace(still)
}
