// Package infer turns labelled ESDs into a model of ESDs that it has not seen.
//
// The model tells an ESD step by step. Given the events so far, it draws the
// next event, a foreign step or the end; then it draws the step's
// length and words. Every draw is normalized, so the probabilities of all ESDs
// sum to 1. The model is estimated from labels alone, and so serves any
// system's labels alike.
//
// Events count from 1, and 0 is [Foreign]. Words count from 0, and a word that
// the labelled ESDs lack is [Unknown]. Nothing here is random.
package infer
