// Package metrics compares two labellings of any items, such as a system's
// clusters and gold clusters. For scripts, Result.Metrics adds order and intervals.
//
// Labels are only compared for equality, so a score does not depend on how the
// clusters are named. Slices of labels must be of one length.
package metrics
