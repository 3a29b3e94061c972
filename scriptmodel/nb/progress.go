package nb

import (
	"fmt"
	"html"
	"os"
	"sync"
	"time"

	"github.com/janpfeifer/gonb/gonbui"
)

// Progress returns a function that keeps one labelled bar up to date, for any
// long job, such as a sweep over settings or an experiment. It may be called as
// often as is handy, from any goroutine. Outside a notebook it prints one line
// to standard error, once all is done.
func Progress(label string) func(done, total int) {
	b := newBar(label)
	return func(done, total int) {
		if done >= total {
			b.finish(fmt.Sprintf("%d of %d done.", done, total))
			return
		}
		b.update(done, total, "")
	}
}

// A bar is one line of a cell's output that changes as work goes on.
type bar struct {
	label, id string

	mu           sync.Mutex
	began, drawn time.Time
	first        int // what was done when it began
}

func newBar(label string) *bar { return &bar{label: label, id: gonbui.UniqueId()} }

func (b *bar) update(done, total int, detail string) {
	const betweenDraws = 200 * time.Millisecond
	b.mu.Lock()
	defer b.mu.Unlock()
	if !gonbui.IsNotebook || time.Since(b.drawn) < betweenDraws {
		return
	}
	if b.drawn = time.Now(); b.began.IsZero() {
		b.began, b.first = b.drawn, done
	}
	text := fmt.Sprintf("%s: %d of %d%s%s", b.label, done, total, detail, timeLeft(time.Since(b.began), done-b.first, total-done))
	meter := fmt.Sprintf(`<progress value="%d" max="%d"></progress> `, done, total)
	output{text: text, html: smallPrint(meter + html.EscapeString(text))}.showIn(b.id)
}

// finish replaces the bar with what came of the work.
func (b *bar) finish(outcome string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !gonbui.IsNotebook {
		fmt.Fprintf(os.Stderr, "%s: %s\n", b.label, outcome)
		return
	}
	remark(b.label + ": " + outcome).showIn(b.id)
}

func timeLeft(spent time.Duration, done, left int) string {
	if done <= 0 || spent < time.Second {
		return ""
	}
	return fmt.Sprint(", about ", time.Duration(float64(spent)*float64(left)/float64(done)).Round(time.Second), " left")
}
