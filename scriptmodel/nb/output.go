package nb

import (
	"fmt"
	"html"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/protocol"

	"github.com/scriptmodel/toolkit/internal/table"
)

// An output is one thing in all its forms, of which a front end picks the
// richest that it trusts.
type output struct {
	text, html string
	svg, png   []byte
	// width is that of a figure in CSS pixels, since its PNG may have more.
	width int
}

// remark is a line in small print.
func remark(text string) output {
	return output{text: text, html: smallPrint(html.EscapeString(text))}
}

func smallPrint(markup string) string {
	return `<div class="` + table.NoMath + `" style="color:#777;font-size:90%">` + markup + `</div>`
}

// show adds the output to the cell.
func (o output) show() { o.showIn("") }

// showIn replaces the output that was shown with the same id, if there is one.
func (o output) showIn(id string) {
	if !gonbui.IsNotebook {
		fmt.Println(o.text)
		return
	}
	send(o.bundle(id))
}

// send waits until the kernel has the data, which is otherwise lost when the
// process ends. A kernel that has died never answers.
func send(data *protocol.DisplayData) {
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		gonbui.SendData(data)
		gonbui.Sync()
	}()
	select {
	case <-sent:
	case <-kernelLife().Done():
	}
}

func (o output) bundle(id string) *protocol.DisplayData {
	bundle := &protocol.DisplayData{DisplayID: id, Data: map[protocol.MIMEType]any{protocol.MIMETextPlain: o.text}}
	if o.html != "" {
		bundle.Data[protocol.MIMETextHTML] = o.html
	}
	if o.svg != nil {
		bundle.Data[protocol.MIMEImageSVG] = string(o.svg)
	}
	if o.png != nil {
		bundle.Data[protocol.MIMEImagePNG] = o.png // a notebook that is not trusted shows no SVG
	}
	if o.width > 0 {
		bundle.Metadata = map[string]any{string(protocol.MIMEImagePNG): map[string]int{"width": o.width}}
	}
	return bundle
}
