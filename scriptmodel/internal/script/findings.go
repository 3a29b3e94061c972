package script

import "strings"

// Findings are what a new ESD lacks, and what does not fit in it.
type Findings struct {
	// Gaps are the events that it may have left out, the likeliest first, and Whole is the probability that it needs none.
	Gaps  []Gap
	Whole float64
	Odd   []Oddity
}

// Findings has those of each ESD. They are worked out when first asked for.
func (l *Labelled) Findings() []Findings {
	l.findingsOnce.Do(func() {
		l.findings = oncePerCase(l, func(d int) (f Findings) {
			p, v := l.Script.predictor(), l.Script.judge(l.Text, d)
			p.findOddities(&v)
			f.Gaps, f.Whole = p.missing(v)
			f.Odd = v.odd
			return f
		})
	})
	return l.findings
}

// oncePerCase returns the answer for each ESD. The many cases of a log that have the same steps share one.
func oncePerCase[T any](l *Labelled, answer func(esd int) T) []T {
	answers, first := make([]T, len(l.Text.Corpus.ESDs)), map[string]int{}
	for d, esd := range l.Text.Corpus.ESDs {
		if l.Text.Log {
			var key strings.Builder
			for _, step := range esd.Steps {
				key.WriteString(step.Speaker + "\x00" + step.Text + "\x00")
			}
			if earlier, ok := first[key.String()]; ok {
				answers[d] = answers[earlier]
				continue
			}
			first[key.String()] = d
		}
		answers[d] = answer(d)
	}
	return answers
}

// Likelihoods has that of each ESD.
func (l *Labelled) Likelihoods() []Likelihood {
	return oncePerCase(l, func(d int) Likelihood { return l.Likelihood(d, d+1) })
}
