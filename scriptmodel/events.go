package scriptmodel

import (
	"math"
	"strings"

	"github.com/go-gota/gota/dataframe"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/scriptmodel/toolkit/internal/table"
)

// Assignments returns a row for each step: esd, position, text, event, name,
// confidence, gold. Confidence, from 0 to 1, is how far the chains' draws
// agree that the step belongs with the other steps of its event. It is 0 if
// there are none.
func (r *Result) Assignments() dataframe.DataFrame {
	return r.script.assignments(r.text, r.script.Assigned, r.script.Confidence)
}

// assignments tabulates the events of t's steps. Confidence may be nil.
func (s *script) assignments(t *text, assigned []int, confidence []float64) dataframe.DataFrame {
	rows := table.New(table.Text("esd"), table.Int("position"), table.Text("text"), table.Int("event"), table.Text("name"), table.Float("confidence"), table.Text("gold"))
	for at := range allSteps(t.Corpus) {
		sure := math.NaN()
		if confidence != nil {
			sure = confidence[at.index]
		}
		e := assigned[at.index]
		rows.Add(at.id, at.position, at.step.Text, e, s.name(e), sure, at.step.Gold)
	}
	return rows.Frame()
}

// Events returns the script, a row for each event:
//
//	event, name
//	steps        how many steps it has
//	realization  the probability that an ESD has it; an optional event's is low
//	rho          its dispersion: the higher, the less often later events precede it
//	realization_low, realization_high, rho_low, rho_high
//	flexibility  the share of its meetings with other events that are out of order
//	flexibility_low, flexibility_high
//	confidence   the mean of its steps'
//	examples     typical steps, separated by " | "
//
// Low and high bound 90% credible intervals, given the reported labels, widened
// where needed to hold the value: in the thesis's model rho is a single draw.
// The last event has no rho, since no event is later.
func (r *Result) Events() dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Text("name"), table.Int("steps"), table.Float("realization"), table.Float("rho"),
		table.Float("realization_low"), table.Float("realization_high"), table.Float("rho_low"), table.Float("rho_high"),
		table.Float("flexibility"), table.Float("flexibility_low"), table.Float("flexibility_high"),
		table.Float("confidence"), table.Text("examples"))
	t := r.tally()
	confidence := r.meanConfidence(t)
	for e, event := range r.script.Events {
		rho := missingInterval()
		if event.Rho != nil {
			rho = event.Rho.widened()
		}
		realized, flexible := r.realization(t, e), r.flexibility(t, e)
		rows.Add(e+1, event.Name, t.steps[e], realized.Value, rho.Value, realized.Low, realized.High, rho.Low, rho.High,
			flexible.Value, flexible.Low, flexible.High, confidence[e], strings.Join(event.Examples, " | "))
	}
	return rows.Frame()
}

func missingInterval() interval { return interval{math.NaN(), math.NaN(), math.NaN()} }

func (i interval) widened() interval {
	return interval{i.Value, min(i.Low, i.Value), max(i.High, i.Value)}
}

// jeffreys is the pseudo-count of a proportion that has no prior of its own.
const jeffreys = 0.5

func (r *Result) realization(t *orderTally, e int) interval {
	yes, no := float64(t.esds[e]), float64(len(r.text.Corpus.ESDs)-t.esds[e])
	if r.cfg.Extended || len(r.chains) == 0 {
		return proportion(yes+jeffreys, no+jeffreys)
	}
	return proportion(yes+r.cfg.AlphaPlus, no+r.cfg.AlphaMinus)
}

// flexibility counts an ESD as one observation, since its pairs are not independent.
func (r *Result) flexibility(t *orderTally, e int) interval {
	against, meetings := 0, 0
	for other := range t.steps {
		meetings += t.before[e][other] + t.before[other][e]
		if r.Before(e+1, other+1) {
			against += t.before[other][e]
		} else if r.Before(other+1, e+1) {
			against += t.before[e][other]
		}
	}
	if meetings == 0 {
		return missingInterval()
	}
	share, esds := float64(against)/float64(meetings), float64(t.esds[e])
	flexible := proportion(share*esds+jeffreys, (1-share)*esds+jeffreys)
	// The posterior mean would make every rare event look flexible.
	return interval{share, flexible.Low, flexible.High}.widened()
}

func proportion(yes, no float64) interval {
	beta := distuv.Beta{Alpha: yes, Beta: no}
	return interval{beta.Mean(), beta.Quantile(lowQuantile), beta.Quantile(highQuantile)}.widened()
}

func (r *Result) meanConfidence(t *orderTally) []float64 {
	means := make([]float64, len(t.steps))
	for i, e := range r.script.Assigned {
		switch {
		case e == 0:
		case r.script.Confidence == nil:
			means[e-1] = math.NaN()
		default:
			means[e-1] += r.script.Confidence[i]
		}
	}
	for e := range means {
		means[e] /= float64(t.steps[e])
	}
	return means
}

// CoAssignment returns, for every two events, the share of the chains' draws
// that give a step of one and a step of the other the same type:
// event, other, name, other_name, probability. Events that the chains confuse
// stand out. A result without chains has no rows.
func (r *Result) CoAssignment() dataframe.DataFrame {
	rows := table.New(table.Int("event"), table.Int("other"), table.Text("name"), table.Text("other_name"), table.Float("probability"))
	for a, shares := range r.script.CoAssignment {
		for b, share := range shares {
			rows.Add(a+1, b+1, r.script.name(a+1), r.script.name(b+1), share)
		}
	}
	return rows.Frame()
}
