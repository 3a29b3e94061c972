package script

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// leastNoise keeps vectors that never vary within an event from ruling out all others.
const leastNoise = 0.05

// A vectorModel draws a step's vector from a round normal distribution about its
// event's mean. The numbers have variance 1, and the part of it that lies between
// events is the prior for those means. So vectors that say nothing have no say.
// That of no event is the whole corpus's.
type vectorModel struct {
	means     [][]float64
	variances []float64
}

func newVectorModel(s *Script) *vectorModel {
	if s.Text.Space == nil {
		return nil
	}
	labels, dims := len(s.Events)+1, len(s.Text.Space.Axes)
	m := &vectorModel{means: numeric.Table[float64](labels, dims), variances: make([]float64, labels)}
	within, freedom := 0.0, 0
	for i, e := range s.Assigned {
		if e != None {
			for k, x := range s.Text.Steps[i].Vector {
				m.means[e][k] += float64(x)
				within += float64(x) * float64(x)
			}
		}
	}
	for e, event := range s.Events {
		within -= floats.Dot(m.means[e+1], m.means[e+1]) / float64(event.Steps)
		freedom += dims * (event.Steps - 1)
	}
	noise := min(max((within+1)/float64(freedom+1), leastNoise), 1)
	m.variances[None] = 1
	for e, event := range s.Events {
		shrink := (1 - noise) / (noise + float64(event.Steps)*(1-noise))
		floats.Scale(shrink, m.means[e+1])
		m.variances[e+1] = noise * (1 + shrink)
	}
	return m
}

// logDensities returns that of a vector under each label, up to one constant.
func (m *vectorModel) logDensities(vector text.Vector) []float64 {
	logs := make([]float64, len(m.means))
	for e, mean := range m.means {
		distance := 0.0
		for k, x := range vector {
			distance += (float64(x) - mean[k]) * (float64(x) - mean[k])
		}
		logs[e] = -(distance/m.variances[e] + float64(len(vector))*math.Log(m.variances[e])) / 2
	}
	return logs
}
