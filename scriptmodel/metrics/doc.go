// Package metrics compares a system's clusters with gold clusters.
//
// Labels are only compared for equality, so a score does not depend on how the
// clusters are named. Slices of labels must be of one length.
package metrics
