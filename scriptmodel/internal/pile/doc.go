// Package pile sorts whole write-ups: a pile into its tasks, and a task into its
// variants and paths, from the most usual write-up to the least.
//
// Tasks and variants are found alike. A sample of the write-ups is cut into more
// groups than there are, the groups are joined until all that are left differ
// enough, and every write-up then goes to the group that suits it best. Tasks go
// by words, since a pile has no script yet. Variants go by the script's events.
// Whether two groups are one task, and which write-ups are strays, is up to fitted weights.
package pile
