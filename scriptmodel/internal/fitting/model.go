package fitting

import (
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// A model is all that differs between the thesis's model and the extended one.
type model interface {
	// read chooses the words that tell of a step's event, and wordKinds are
	// their parts of speech.
	read(src corpus.Source, cfg Settings) (*text.Text, error)
	wordKinds() []wordnet.POS
	// encode adds what the chains read, and the numbers of types.
	encode(enc *encoding, t *text.Text, cfg Settings) error
	// partitions returns the events, in no order, that each group of chains would report.
	partitions(s *Sampler, groups [][]gibbs.Chain) []partition
	// labels turns the partition of all the chains into what a script is estimated from.
	labels(s *Sampler, p partition) script.Labels
}

// A partition has an event for each step of the sample, or [script.None], and how sure that is.
type partition struct {
	events     []int
	confidence []float64
}

func modelOf(cfg Settings) model {
	if cfg.Extended {
		return extendedModel{}
	}
	return thesisModel{}
}
