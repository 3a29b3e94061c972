package infer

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
	// Words is the size of the vocabulary.
	Words int
}

// A Model never changes, and is safe for concurrent use.
type Model struct {
	events int
	order  *orderModel
	words  *wordModel
	// beam is the most labellings that go on from one step to the next.
	beam int
}

// New estimates a model.
func New(d Data) *Model {
	return &Model{events: len(d.Order), order: newOrderModel(d), words: newWordModel(d), beam: 128}
}
