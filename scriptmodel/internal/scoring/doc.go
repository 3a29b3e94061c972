// Package scoring compares a system's events with gold labels, and says how far
// each score would move on other write-ups.
//
// The write-up is the unit that is resampled, since its steps are not
// independent. The method is the jackknife: score once without each write-up,
// and read the variance from the spread. A bootstrap would draw some write-ups
// twice, and B-cubed would credit every copy for agreeing with its twin. Every
// score here is built of sums from which a write-up can be taken out, so all
// of this costs about as much as scoring once, and needs no seed.
//
// Labels are only compared for equality, and sums run in the order of the
// steps, so no result depends on how the clusters are numbered.
package scoring
