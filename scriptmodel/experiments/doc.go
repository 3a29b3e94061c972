// Package experiments rebuilds the figures and tables of Frermann (2013), and
// evaluates any result as its section 7.2 does.
//
// A [Study] names the data, and [Study.Run] returns each figure or table as an
// [Item]. The thesis's own corpora are not available, so every item says what it
// was computed on. Numbers that the thesis printed stand apart from ours, in
// columns or rows that are marked "published".
//
// [ReadPairs], [DrawPairs] and [ScorePairs] are the paraphrase and ordering tasks.
package experiments
