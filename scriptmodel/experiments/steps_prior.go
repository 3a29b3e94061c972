package experiments

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/scriptmodel/toolkit/internal/table"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
	"github.com/scriptmodel/toolkit/scriptmodel/plots"
)

func (l *lab) priorSteps() (Item, error) {
	rows := table.New(table.Text("vocabulary"), table.Text("word"), table.Float("gaussian"), table.Float("pseudo_count"), table.Float("probability"))
	cells := table.New(table.Text("draw"), table.Text("word"), table.Float("η or ξ"))
	rng := l.rng()
	add := func(k kind, words []string, scale float64) {
		for draw := range 6 {
			eta := k.drawGaussian(rng, words)
			for w, word := range words {
				cells.Add(strconv.Itoa(draw+1), word, eta[w])
			}
			if draw == 0 {
				gamma := scaledSoftmax(eta, scale)
				for w, probability := range drawDirichlet(rng, gamma) {
					rows.Add(k.name, words[w], eta[w], gamma[w], probability)
				}
			}
		}
	}
	add(eventWords(), strings.Fields("select choose wash rinse eat"), l.Config.KEta)
	add(participantWords(), strings.Fields("trash rubbish sofa couch cup"), l.Config.KXi)
	f := plots.HeatMap(cells.Frame(), "draw", "word", "η or ξ")
	f.Subtitle = "Six types' draws from the Gaussian. Words that share senses tend to rise and fall together."
	note := "The table follows the first draw from left to right: η ∼ N(0, Σ), then γ = k softmax(η), then ϑ ∼ Dirichlet(γ). A small k makes the language model very sparse."
	return Item{Table: new(rows.Frame()), Figure: f, Data: wordNetData, Note: note}, nil
}

// drawGaussian draws from N(0, F F' + I): a word gets a standard normal of its
// own, and one for each of its features.
func (k kind) drawGaussian(rng *rand.Rand, words []string) []float64 {
	eta, ofFeature := make([]float64, len(words)), map[int32]float64{}
	for w, word := range words {
		eta[w] = rng.NormFloat64()
		for _, feature := range wordnet.Features(word, k.pos) {
			if _, drawn := ofFeature[feature]; !drawn {
				ofFeature[feature] = rng.NormFloat64()
			}
			eta[w] += ofFeature[feature]
		}
	}
	return eta
}

// scaledSoftmax is Eq. 6.2.
func scaledSoftmax(eta []float64, k float64) []float64 {
	scaled, total := make([]float64, len(eta)), floats.LogSumExp(eta)
	for w := range eta {
		scaled[w] = k * math.Exp(eta[w]-total)
	}
	return scaled
}

// drawDirichlet works in logs, since a Gamma draw of a tiny shape a underflows.
// It is a draw of shape a + 1 times U to the power 1/a.
func drawDirichlet(rng *rand.Rand, shapes []float64) []float64 {
	logs := slices.Clone(shapes)
	for w, a := range shapes {
		logs[w] = math.Log(distuv.Gamma{Alpha: a + 1, Beta: 1, Src: rng}.Rand()) - rng.ExpFloat64()/a
	}
	return scaledSoftmax(logs, 1)
}
