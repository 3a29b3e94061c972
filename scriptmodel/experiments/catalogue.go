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
		{"claims", "Each claim of the thesis, and whether it holds here", (*lab).claims, (*lab).claimTrials},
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
		{"table-8.1", "Table 8.1: the event paraphrase task", (*lab).paraphraseTask, besideOwn(paraphraseSystems())},
		{"table-8.2", "Table 8.2: the event ordering task", (*lab).orderingTask, besideOwn(orderingSystems())},
		{"table-8.3", "Table 8.3: participant clustering", (*lab).participantTask, besideOwn(participantSystems())},
		{"singletons", "Section 8.1: the nouns of the participant types", (*lab).singletons, runsOf(full, roomyCast)},
		{"gold-participants", "Section 8.1: participant types fixed to gold", (*lab).goldParticipants, (*lab).goldTrials},
		{"table-8.4", "Table 8.4: participants within and between gold events", (*lab).participantCosines, nil},
		{"table-8.5", "Table 8.5: the model without the GMM or the WordNet prior", (*lab).ablations, runsOf(full, noGMM, noCovar)},
		{"prior-by-size", "Section 8.2: the WordNet prior against corpus size", (*lab).priorBySize, (*lab).sizeTrials},
		clustersOf("table-8.6", "Table 8.6: event clusters", (*lab).coffeeTrial, "The thesis's table is of making coffee."),
		clustersOf("table-8.7", "Table 8.7: event clusters", (*lab).fastFoodTrial, "The thesis's table, of eating fast food, has 16 clusters."),
		clustersOf("table-8.8", "Table 8.8: event clusters of two variants", (*lab).microwaveTrials,
			"The thesis's table, of cooking in a microwave, has 8 clusters for -COVAR and 14 for -GMM."),
		{"systems", "Every system on every task", (*lab).systems, besideOwn(allSystems())},
		{"differences", "Paired tests between systems", (*lab).differences, besideOwn(allSystems())},
		{"by-seed", "Every run's scores", (*lab).bySeed, besideOwn(allSystems())},
	}
}

// extras are built only when they are named. They are not of the thesis.
func extras() []recipe {
	return []recipe{
		{"steps", "The steps of every scenario, for a system of your own to label", (*lab).steps, nil},
		{"default-model", "The default model, and what each of its parts adds", (*lab).defaultModel, (*lab).variantTrials},
		{"roles", "Semantic roles", (*lab).roleScores, nil},
		{"role-pairs", "The alternations that role induction finds", (*lab).rolePairs, nil},
	}
}

func runsOf(systems ...system) func(*lab) []trial {
	return func(l *lab) []trial { return l.trials(0, systems...) }
}

// besideOwn adds the user's systems.
func besideOwn(systems []system) func(*lab) []trial {
	return func(l *lab) []trial { return l.trials(0, l.withOwn(systems)...) }
}

func (r recipe) trials(l *lab) []trial {
	if r.needs == nil {
		return nil
	}
	return r.needs(l)
}

func (r recipe) item(l *lab) (Item, error) {
	it, err := r.build(l)
	if err != nil {
		return Item{}, fmt.Errorf("%s: %w", r.name, err)
	}
	it.Name, it.Title, it.Data, it.Method = r.name, r.title, cmp.Or(it.Data, l.Data), l.method(r.trials(l))
	if it.Figure == nil {
		return it, nil
	}
	it.figureNote = it.Figure.Subtitle
	it.Figure.Title = it.Title
	it.Figure.Subtitle = fmt.Sprintf("Computed on %s. %s", it.Data, it.Figure.Subtitle)
	return it, it.Figure.Err()
}
