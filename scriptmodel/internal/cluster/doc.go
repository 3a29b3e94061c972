// Package cluster turns the chains' draws into events. [Group] finds the partition
// that the draws agree on and merges its fragments, and [Settle] lets the event model
// label every step.
package cluster
