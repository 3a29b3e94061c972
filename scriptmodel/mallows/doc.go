// Package mallows implements the Generalized Mallows Model (Fligner and
// Verducci, 1986), a distribution over orderings that favours one of them.
//
// The K items are numbered from 0, and the favoured ordering is 0, 1, ..., K-1.
// An ordering is described by its inversion counts: the count of item i is the
// number of higher items that come before it, one of K-i values. The last
// item's count is always 0 and is left out, so K items have K-1 counts and K-1
// dispersions.
package mallows
