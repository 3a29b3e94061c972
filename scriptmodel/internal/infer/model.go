package infer

import "sync"

const (
	// Foreign is the label of a step that belongs to no event.
	Foreign = 0
	// Unknown stands for every word outside the vocabulary.
	Unknown = -1
)

// A Step is a list of words.
type Step []int

// Data are the labelled ESDs that a model is estimated from.
type Data struct {
	// Steps and Labels hold, ESD by ESD, each step's words and its event.
	Steps  [][]Step
	Labels [][]int
	// Order lists every event once, in the script's order.
	Order []int
	// Words is the size of the vocabulary, all of which the steps use.
	Words int
}

// A Model never changes, and is safe for concurrent use.
type Model struct {
	events int
	order  *orderModel
	words  *wordModel
	clues  func() clues // learned on first use
	// beam is the most labellings that go on from one step to the next.
	beam int
}

// New estimates a model. The caller must not change the data afterwards.
func New(d Data) *Model {
	m := &Model{events: len(d.Order), order: newOrderModel(d), words: newWordModel(d), beam: 128}
	m.clues = sync.OnceValue(func() clues { return learnClues(d, m.order.realization) })
	return m
}
