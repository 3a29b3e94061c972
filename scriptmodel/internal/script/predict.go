package script

import "sync"

// The predictor tells an ESD step by step. Given the events so far, it draws
// the next event, a foreign step or the end; then it draws the step's length
// and words. Every draw is normalized, so the probabilities of all ESDs sum to 1.

// unknownWord stands for every word outside the vocabulary.
const unknownWord = -1

// A bag is a step's words, by their numbers.
type bag []int

// The lessons are the labelled ESDs that a model is estimated from.
type lessons struct {
	// Steps and Labels hold, ESD by ESD, each step's words and its event.
	Steps  [][]bag
	Labels [][]int
	// Order lists every event once, in the script's order.
	Order []int
	// Words is the size of the vocabulary, all of which the steps use.
	Words int
}

// A predictor never changes, and is safe for concurrent use.
type predictor struct {
	events int
	order  *orderModel
	words  *wordModel
	clues  func() clues // learned on first use
	// beam is the most labellings that go on from one step to the next.
	beam int
}

// newPredictor estimates a model. The caller must not change the data afterwards.
func newPredictor(d lessons) *predictor {
	m := &predictor{events: len(d.Order), order: newOrderModel(d), words: newWordModel(d), beam: 128}
	m.clues = sync.OnceValue(func() clues { return learnClues(d, m.order.realization) })
	return m
}
