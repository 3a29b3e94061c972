// Package sweep fits many settings, seeds and scenarios, and scores each fit.
//
// A [Plan] says what to fit: a grid or a random search, written in Go or read
// from a file with [ReadPlan]. [Run] fits it on all cores and returns a row of
// scores for each fit. [Warnings] and [Verdict] say what to make of those rows,
// [Summary], [Best] and [Importance] reduce them, and [Curve] draws them.
// [ScoreOf] judges a single fit without gold labels.
//
// Each finished fit is stored under a key of its own. So a sweep that was
// killed goes on, a plan that has grown fits only what is new, and machines
// that share a folder can each run a shard of one plan.
package sweep
