package fitting

import (
	"fmt"
	"slices"

	"github.com/scriptmodel/toolkit/internal/numeric"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cast"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/cluster"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/events"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/gibbs"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/script"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/wordnet"
)

// In the extendedModel all of a step's features inform its event, the result is the
// chains' consensus as the event model labels it, and participants are grouped afterwards.
type extendedModel struct{}

func (extendedModel) wordKinds() []wordnet.POS { return []wordnet.POS{wordnet.Verb, wordnet.Noun} }

// read takes a log for free text where the settings ask for its activities to be grouped.
func (extendedModel) read(src corpus.Source, cfg Settings) (*text.Text, error) {
	t, err := text.Read(src, text.ContentWords)
	if err != nil {
		return nil, err
	}
	log := t.Log && cfg.MarkovShare > 0
	if log && cfg.EventTypes > 0 {
		_, activities := t.Activities()
		log = len(activities) <= cfg.EventTypes
	}
	return t.With(log, cfg.Meaning), nil
}

// Long write-ups tell of a task with many events, and each leaves some out. So
// where nobody sets E, it follows their mean length.
const (
	mallowsTypesPerStep = 1.5
	mostMallowsTypes    = 100
	// A Mallows chain's time is quadratic in E, so beside Markov chains it gets fewer.
	mostMallowsTypesBesideMarkov = 32
)

func (extendedModel) encode(enc *encoding, t *text.Text, cfg Settings) error {
	if reading := t.Reading(); reading != "" {
		enc.notes = append(enc.notes, reading)
	}
	if t.Log {
		enc.activities = cluster.Activities(t)
		return nil
	}
	sample := t.Sample()
	if sample != t {
		enc.notes = append(enc.notes, fmt.Sprintf("the events were learnt from a sample of %d of the write-ups, and the others were labelled with them", len(t.Sampled)))
	}
	if t.IsMisread() {
		enc.notes = append(enc.notes, "the encoder "+t.Space.Encoder.Name+" knows only English, so the fit goes by the words alone: give a multilingual model's vectors instead")
	}
	f := sample.Features()
	if classes := len(f.Classes.Values); cfg.EventTypes > 0 && cfg.EventTypes < classes {
		return fmt.Errorf("setting event-types is %d, but the speakers and activities need an event each: raise it to %d, or set it to 0", cfg.EventTypes, classes)
	}
	enc.encodeSteps(sample)
	enc.model.ParticipantTypes = 0
	usual := min(max(thesisEventTypes, int(mallowsTypesPerStep*meanLength(f))), mostMallowsTypes)
	if cfg.MarkovShare > 0 {
		usual, enc.markov = min(usual, mostMallowsTypesBesideMarkov), newMarkovModel(f, cfg)
	}
	return enc.chooseEventTypes(sample.Corpus, cfg, usual)
}

func (extendedModel) partitions(s *Sampler, groups [][]gibbs.Chain) []partition {
	if s.text.Log {
		return []partition{{s.enc.activities, slices.Repeat([]float64{1}, len(s.text.Steps))}}
	}
	f, partitions := s.text.Sample().Features(), make([]partition, len(groups))
	numeric.InParallel(s.cfg.Workers, len(groups), func(g int) {
		p, draws := &partitions[g], cluster.Join(f, draws(groups[g]))
		// The halves are only compared, for which their clusters will do.
		if p.events = cluster.Group(f, draws, s.cfg.EventTypes); g == 0 {
			p.confidence = cluster.Settle(f, draws, p.events)
		}
	})
	return partitions
}

func (extendedModel) labels(s *Sampler, p partition) script.Labels {
	var coAssignment func() [][]float64
	l := script.Labels{Events: p.events, Confidence: p.confidence, Priors: s.cfg.priors()}
	if f := s.text.Sample(); !s.text.Log {
		draws := cluster.Join(f.Features(), draws(s.chains))
		coAssignment = func() [][]float64 { return cluster.CoAssignment(draws, text.OfSample(s.text, l.Events)) }
		if f != s.text {
			l.Events, l.Confidence = s.labelRest(p, cluster.CoAssignment(draws, p.events))
		}
	}
	l.Events, _ = script.InOrder(s.text, l.Events)
	if l.Given = make([]script.Event, slices.Max(l.Events)); coAssignment != nil {
		l.CoAssignment = coAssignment()
	}
	if !s.cfg.FixedParticipants {
		l.Mentioned = cast.Participants(s.text, l.Events)
	}
	return l
}

// labelRest extends the labels of a large corpus's sample to all its steps.
func (s *Sampler) labelRest(p partition, coAssignment [][]float64) (labels []int, confidence []float64) {
	sample := s.text.Sample()
	labels, confidence = events.New(sample.Features(), events.Labels{Events: p.events, CoAssignment: coAssignment}).LabelAll(s.text, s.cfg.Workers)
	allLabels, allConfidence, ownConfidence := text.ByESD(s.text, labels), text.ByESD(s.text, confidence), text.ByESD(sample, p.confidence)
	for k, own := range text.ByESD(sample, p.events) {
		copy(allLabels[s.text.Sampled[k]], own)
		copy(allConfidence[s.text.Sampled[k]], ownConfidence[k])
	}
	return labels, confidence
}
