package sweep

import (
	"iter"
	"math"
	"slices"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/text"
)

// This file holds the fixed measure behind [ScoreOf]. Each step is judged by the
// other write-ups, and earns
//
//	(alike − resolution·size) + wordWeight·words + orderWeight·order − repeatCost·repeated
//
// where size is its event's share of the steps, and alike that event's share of
// the step's likeness to all others: together, Newman's modularity. words is the
// log ratio by which the event predicts its words better than the corpus does,
// and order the same for its event given the one before. The ratios alone would
// reward splitting off any common wording, and modularity alone is too coarse.
// repeated is 1 if the step's write-up has its event more than once, which is the
// mark that merging two events leaves.
//
// The constants were chosen on the data of BenchmarkTheScoreRanksSettings.
const (
	resolution, wordWeight, orderWeight, repeatCost = 0.6, 0.14, 0.025, 0.22
	// contextWeight is what the words of each adjacent step add to a likeness.
	contextWeight = 0.2
	// The pseudo-counts that draw the two predictions towards the corpus's shares.
	wordPrior, orderPrior = 15, 3
)

// edge stands for the event and the word beyond either end of a write-up.
const edge = -1

// A step is what the judge sees of one. No setting changes its words.
type step struct {
	event int
	words []int
}

// A trait is a word of a step (at 0), or of the one before or after it.
type trait struct{ at, word int }

type inEvent[T comparable] struct {
	event int
	item  T
}

type judge struct {
	// These count the whole corpus.
	uses         map[int]float64 // by word
	sizes        map[int]float64 // by event
	words, steps float64

	// These leave out the write-up that is being judged.
	traits            map[trait]float64
	traitsIn          map[inEvent[trait]]float64
	wordsIn, followed map[inEvent[int]]float64
	allWordsIn, left  map[int]float64
}

// earnings returns what each step earns.
func earnings(t *text.Text, events []int) []float64 {
	j := judge{
		uses: map[int]float64{}, sizes: map[int]float64{}, traits: map[trait]float64{}, traitsIn: map[inEvent[trait]]float64{},
		wordsIn: map[inEvent[int]]float64{}, followed: map[inEvent[int]]float64{}, allWordsIn: map[int]float64{}, left: map[int]float64{},
	}
	var vocabulary text.Vocabulary
	steps := make([]step, len(events))
	for i, event := range events {
		steps[i].event = event
		for _, stem := range t.Steps[i].Stems {
			word := vocabulary.Add(stem)
			steps[i].words = append(steps[i].words, word)
			j.uses[word]++
			j.words++
		}
		j.sizes[event]++
		j.steps++
	}
	writeUps := text.ByESD(t, steps)
	for _, writeUp := range writeUps {
		j.count(writeUp, 1)
	}
	earned := make([]float64, 0, len(steps))
	for _, writeUp := range writeUps {
		j.count(writeUp, -1)
		earned = append(earned, j.earn(writeUp)...)
		j.count(writeUp, 1)
	}
	return earned
}

func (j *judge) count(writeUp []step, sign float64) {
	previous := edge
	for i, s := range writeUp {
		for t, weight := range j.traitsOf(writeUp, i) {
			j.traits[t] += sign * weight
			j.traitsIn[inEvent[trait]{s.event, t}] += sign * weight
		}
		for _, word := range s.words {
			j.wordsIn[inEvent[int]{s.event, word}] += sign
			j.allWordsIn[s.event] += sign
		}
		j.followed[inEvent[int]{previous, s.event}] += sign
		j.left[previous] += sign
		previous = s.event
	}
}

func (j *judge) earn(writeUp []step) []float64 {
	const tiny = 1e-6 // for a step that is like no other
	earned, previous := make([]float64, len(writeUp)), edge
	times := map[int]int{}
	for _, s := range writeUp {
		times[s.event]++
	}
	for i, s := range writeUp {
		within, all := 0.0, tiny
		for t, weight := range j.traitsOf(writeUp, i) {
			within += weight * j.traitsIn[inEvent[trait]{s.event, t}]
			all += weight * j.traits[t]
		}
		size := j.sizes[s.event] / j.steps
		earned[i] = within/all - resolution*size
		if times[s.event] > 1 {
			earned[i] -= repeatCost
		}
		for _, word := range s.words {
			gain := logRatio(j.wordsIn[inEvent[int]{s.event, word}], j.allWordsIn[s.event], j.uses[word]/j.words, wordPrior)
			earned[i] += wordWeight * gain * j.steps / j.words // a step of the mean length counts once
		}
		earned[i] += orderWeight * logRatio(j.followed[inEvent[int]{previous, s.event}], j.left[previous], size, orderPrior)
		previous = s.event
	}
	return earned
}

// logRatio compares the smoothed share count/total to the share that is usual.
func logRatio(count, total, usual, prior float64) float64 {
	return math.Log((count + prior*usual) / (total + prior) / usual)
}

// traitsOf yields a sparse vector. The product of two is the steps' likeness: the
// cosine of their recurring words, plus contextWeight times those of their neighbours'.
func (j *judge) traitsOf(writeUp []step, i int) iter.Seq2[trait, float64] {
	return func(yield func(trait, float64) bool) {
		for at := -1; at <= 1; at++ {
			words, weight := []int{edge}, contextWeight
			if at == 0 {
				weight = 1
			}
			if near := i + at; near >= 0 && near < len(writeUp) {
				words = slices.DeleteFunc(slices.Clone(writeUp[near].words), func(word int) bool { return j.uses[word] == 1 })
			}
			for _, word := range words {
				if !yield(trait{at, word}, math.Sqrt(weight/float64(len(words)))) {
					return
				}
			}
		}
	}
}
