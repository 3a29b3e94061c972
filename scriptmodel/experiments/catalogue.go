package experiments

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/internal/numeric"
)

// A recipe makes an item. Build may leave out the item's Data if it is the study's.
type recipe struct {
	name, title string
	build       func(*lab) (Item, error)
}

func catalogue() []recipe {
	return []recipe{
		{"claims", "Each claim of the thesis, and whether it holds here", (*lab).claims},
		{"table-1.1", "Table 1.1: ESDs aligned by event", (*lab).alignedESDs},
		{"figure-3.1", "Figure 3.1: shapes of the Beta distribution", (*lab).betaDensities},
		{"figure-3.2", "Figure 3.2: slice samples of a normal distribution", (*lab).sliceSamples},
		{"figure-3.3", "Figure 3.3: Gibbs sampling, step by step", (*lab).gibbsSteps},
		{"figure-3.4", "Figure 3.4: one transition of the slice sampler", (*lab).sliceSteps},
		{"figure-4.1", "Figure 4.1: the generative story, step by step", (*lab).storySteps},
		{"figure-4.2", "Figure 4.2: the script model", (*lab).basicPlates},
		{"table-6.1", "Table 6.1: covariance of participant words", (*lab).nounCovariance},
		{"table-6.2", "Table 6.2: covariance of event words", (*lab).verbCovariance},
		{"figure-6.1", "Figure 6.1: the full model, with the WordNet prior", (*lab).fullPlates},
		{"figure-6.2", "Figure 6.2: drawing a language model, step by step", (*lab).priorSteps},
		{"table-6.3", "Table 6.3: simSets", (*lab).simSets},
		{"table-7.1", "Table 7.1: one ESD of each of four scenarios", (*lab).exampleESDs},
		{"table-7.2", "Table 7.2: the scenarios for tuning", (*lab).tuningScenarios},
		{"table-7.3", "Table 7.3: the scenarios that are scored", (*lab).testScenarios},
		{"table-8.1", "Table 8.1: the event paraphrase task", (*lab).paraphraseTask},
		{"table-8.2", "Table 8.2: the event ordering task", (*lab).orderingTask},
		{"table-8.3", "Table 8.3: participant clustering", (*lab).participantTask},
		{"singletons", "Section 8.1: the nouns of the participant types", (*lab).singletons},
		{"gold-participants", "Section 8.1: participant types fixed to gold", (*lab).goldParticipants},
		{"table-8.4", "Table 8.4: participants within and between gold events", (*lab).participantCosines},
		{"table-8.5", "Table 8.5: the model without the GMM or the WordNet prior", (*lab).ablations},
		{"prior-by-size", "Section 8.2: the WordNet prior against corpus size", (*lab).priorBySize},
		{"table-8.6", "Table 8.6: event clusters", (*lab).coffeeClusters},
		{"table-8.7", "Table 8.7: event clusters", (*lab).fastFoodClusters},
		{"table-8.8", "Table 8.8: event clusters of two variants", (*lab).microwaveClusters},
		{"systems", "Every system on every task", (*lab).systems},
		{"differences", "Paired tests between systems", (*lab).differences},
		{"by-seed", "Every run's scores", (*lab).bySeed},
	}
}

// extras are built only when they are named. They are not of the thesis.
func extras() []recipe {
	return []recipe{
		{"steps", "The steps of every scenario, for a system of your own to label", (*lab).steps},
		{"default-model", "The default model, and what each of its parts adds", (*lab).defaultModel},
		{"roles", "Semantic roles", (*lab).roleScores},
		{"role-pairs", "The alternations that role induction finds", (*lab).rolePairs},
	}
}

// Names lists the items of the thesis: its claims, and then the rest in its order.
func Names() []string { return namesIn(catalogue()) }

// Extras lists the items that are built only when they are named.
func Extras() []string { return namesIn(extras()) }

func namesIn(recipes []recipe) []string {
	var names []string
	for _, r := range recipes {
		names = append(names, r.name)
	}
	return names
}

func choose(names []string) ([]recipe, error) {
	if len(names) == 0 {
		return catalogue(), nil
	}
	all := slices.Concat(catalogue(), extras())
	var chosen []recipe
	for _, name := range numeric.Distinct(names) {
		at := slices.Index(namesIn(all), name)
		if at < 0 {
			return nil, fmt.Errorf("there is no item %q: choose from %s", name, strings.Join(namesIn(all), ", "))
		}
		chosen = append(chosen, all[at])
	}
	return chosen, nil
}
