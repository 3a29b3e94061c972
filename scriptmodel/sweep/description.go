package sweep

import (
	"math"
	"strings"
	"unicode"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel"
)

// A step is what the score sees of one: its event, and its words as they are
// written, which no setting changes.
type step struct {
	event int
	words []string
}

func readLabelled(fit *scriptmodel.Result) (writeUps [][]step) {
	events := table.Ints(fit.Assignments(), "event")
	for _, esd := range fit.Corpus().ESDs {
		steps := make([]step, len(esd.Steps))
		for i, s := range esd.Steps {
			words := strings.FieldsFunc(strings.ToLower(s.Text), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
			steps[i], events = step{events[0], words}, events[1:]
		}
		writeUps = append(writeUps, steps)
	}
	return writeUps
}

// savings codes the write-ups in turn, each step's event given the one before
// and its words given the event, and returns what each saves over a code that
// knows no events. Their mean is the saving for a step.
func savings(writeUps [][]step) []float64 {
	const wordPrior, eventPrior = 10, 1
	frequency, total, steps, events := map[string]float64{}, 0.0, 0.0, map[int]bool{}
	for _, writeUp := range writeUps {
		for _, s := range writeUp {
			steps++
			events[s.event] = true
			for _, word := range s.words {
				frequency[word]++
				total++
			}
		}
	}
	words, successors := newUrns[string](), newUrns[int]()
	saved := make([]float64, len(writeUps))
	for i, writeUp := range writeUps {
		previous := -1
		for _, s := range writeUp {
			saved[i] += successors.draw(previous, s.event, 1/float64(len(events)), eventPrior)
			for _, word := range s.words {
				base := frequency[word] / total
				saved[i] += words.draw(s.event, word, base, wordPrior) - math.Log(base)
			}
			previous = s.event
		}
		saved[i] *= float64(len(writeUps)) / steps
	}
	return saved
}

// urns are Pólya urns, one for each event.
type urns[T comparable] struct {
	counts map[ball[T]]float64
	totals map[int]float64
}

type ball[T comparable] struct {
	urn   int
	value T
}

func newUrns[T comparable]() urns[T] { return urns[T]{map[ball[T]]float64{}, map[int]float64{}} }

// draw returns the log chance of a value, and then counts it.
func (u urns[T]) draw(urn int, value T, base, prior float64) float64 {
	b := ball[T]{urn, value}
	chance := (u.counts[b] + prior*base) / (u.totals[urn] + prior)
	u.counts[b]++
	u.totals[urn]++
	return math.Log(chance)
}
