package experiments

import (
	"cmp"
	"fmt"
)

// A recipe makes an item, once the trials that it needs have been run. Build
// may leave out the item's Data if it is the study's.
type recipe struct {
	name, title string
	build       func(*lab) (Item, error)
	needs       func(*lab) []trial
}

func catalogue() []recipe {
	return []recipe{
		{"table-1.1", "Table 1.1: ESDs aligned by event", (*lab).alignedESDs, (*lab).fastFoodTrial},
		{"figure-3.1", "Figure 3.1: shapes of the Beta distribution", (*lab).betaDensities, nil},
		{"figure-3.2", "Figure 3.2: slice samples of a normal distribution", (*lab).sliceSamples, nil},
		{"figure-3.3", "Figure 3.3: Gibbs sampling, step by step", (*lab).gibbsSteps, nil},
		{"figure-3.4", "Figure 3.4: one transition of the slice sampler", (*lab).sliceSteps, nil},
		{"figure-4.1", "Figure 4.1: the generative story, step by step", (*lab).storySteps, nil},
		{"figure-4.2", "Figure 4.2: the script model", (*lab).basicPlates, nil},
		{"table-6.1", "Table 6.1: covariance of participant words", (*lab).nounCovariance, nil},
		{"table-6.2", "Table 6.2: covariance of event words", (*lab).verbCovariance, nil},
		{"figure-6.1", "Figure 6.1: the full model, with the WordNet prior", (*lab).fullPlates, nil},
		{"figure-6.2", "Figure 6.2: drawing a language model, step by step", (*lab).priorSteps, nil},
		{"table-6.3", "Table 6.3: simSets", (*lab).simSets, nil},
		{"table-7.1", "Table 7.1: one ESD of each of four scenarios", (*lab).exampleESDs, nil},
		{"table-7.2", "Table 7.2: the scenarios for tuning", (*lab).tuningScenarios, nil},
		{"table-7.3", "Table 7.3: the scenarios that are scored", (*lab).testScenarios, nil},
		{"table-8.1", "Table 8.1: the event paraphrase task", (*lab).paraphraseTask, runsOf(r10, full)},
		{"table-8.2", "Table 8.2: the event ordering task", (*lab).orderingTask, runsOf(r10, full)},
		{"table-8.3", "Table 8.3: participant clustering", (*lab).participantTask, runsOf(r11, full, sameHead)},
		{"singletons", "Section 8.1: the nouns of the participant types", (*lab).singletons, runsOf(full, roomyCast)},
		{"gold-participants", "Section 8.1: participant types fixed to gold", (*lab).goldParticipants, (*lab).goldTrials},
		{"table-8.4", "Table 8.4: participants within and between gold events", (*lab).participantCosines, nil},
		{"table-8.5", "Table 8.5: the model without the GMM or the WordNet prior", (*lab).ablations, runsOf(full, noGMM, noCovar)},
		{"prior-by-size", "Section 8.2: the WordNet prior against corpus size", (*lab).priorBySize, (*lab).sizeTrials},
		{"table-8.6", "Table 8.6: event clusters", (*lab).coffeeClusters, (*lab).coffeeTrial},
		{"table-8.7", "Table 8.7: event clusters", (*lab).fastFoodClusters, (*lab).fastFoodTrial},
		{"table-8.8", "Table 8.8: event clusters of two variants", (*lab).microwaveClusters, (*lab).microwaveTrials},
		{"systems", "Every system on every task", (*lab).systems, runsOf(allSystems()...)},
		{"claims", "The thesis's claims, tested", (*lab).claims, (*lab).claimTrials},
	}
}

func runsOf(systems ...system) func(*lab) []trial {
	return func(l *lab) []trial { return l.trials(0, systems...) }
}

func (r recipe) item(l *lab) (Item, error) {
	it, err := r.build(l)
	if err != nil {
		return Item{}, err
	}
	it.Name, it.Title, it.Data = r.name, r.title, cmp.Or(it.Data, l.Data)
	if it.Figure == nil {
		return it, nil
	}
	it.Figure.Title = it.Title
	it.Figure.Subtitle = fmt.Sprintf("Computed on %s. %s", it.Data, it.Figure.Subtitle)
	return it, it.Figure.Err()
}

// dataOf names one of the study's corpora.
func (l *lab) dataOf(sub *subject) string {
	return fmt.Sprintf("%q from %s", sub.name, l.Data)
}

// runs says how much sampling is behind a mean.
func (l *lab) runs() string {
	return fmt.Sprintf("Seeds for each mean: %d, of %d sweeps each; sd is over seeds.", l.Seeds, l.Config.Iterations)
}
