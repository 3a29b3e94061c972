package gibbs

// MaxEventTypes lets a label fit in a byte.
const MaxEventTypes = 250

// NoSeed marks a step that is an example of no named event.
const NoSeed = -1

// A Step is a line of a write-up, as indices into the vocabularies.
type Step struct {
	Words []int // drawn from the event's word distribution
	Heads []int // one for each participant mention
	Seed  int   // the named event that it is an example of, or NoSeed
}

// Data is an encoded corpus. Chains share it and never change it.
type Data struct {
	Steps []Step
	// ESD d is Steps[Starts[d]:Starts[d+1]], and is not empty.
	Starts []int
	// The sizes of the two vocabularies, and the number of named events.
	NumWords, NumHeads, NumSeeds int
}

// NumESDs counts the ESDs.
func (d *Data) NumESDs() int { return len(d.Starts) - 1 }

func (d *Data) headFrequencies() []int {
	frequency := make([]int, d.NumHeads)
	for _, step := range d.Steps {
		for _, head := range step.Heads {
			frequency[head]++
		}
	}
	return frequency
}

// Beta is a prior on a probability: Yes pseudo-successes and No pseudo-failures.
type Beta struct{ Yes, No float64 }

// A WordPrior is the Dirichlet prior on the types' word distributions.
type WordPrior struct {
	// Symmetric is every word's pseudo-count when Gaussian is nil.
	Symmetric float64
	// Gaussian gives each type its own prior, Scale * softmax(eta) (Eq. 6.2).
	Gaussian *Gaussian
	Scale    float64
}

// A Model holds the priors and the choice of moves. The caller validates it.
type Model struct {
	EventTypes int
	// ParticipantTypes is 0 in a model without participants.
	ParticipantTypes int
	// Realization is alpha, and Participation is beta.
	Realization, Participation Beta
	// Repetition is the prior on a run going on. Its zero value forbids runs;
	// any other needs a model without participants.
	Repetition   Beta
	Words, Heads WordPrior
	// Rho0 and Nu0 are the Mallows prior. Unordered fixes rho at 0.
	Rho0, Nu0 float64
	Unordered bool
	// FixedParticipants makes each head its own participant type.
	FixedParticipants bool
	// Regularization is the growth of epsilon in 100 sweeps (section 5.4).
	Regularization float64

	// ThesisMoves selects the moves of section 5.3, which cannot change runs.
	ThesisMoves bool
	// Relabel adds the corpus-wide swap of neighbouring types.
	Relabel bool
	// BurnIn is the number of sweeps before the first kept draw.
	BurnIn int
}

func (m *Model) allowsRuns() bool { return m.Repetition.Yes > 0 }
