package script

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
