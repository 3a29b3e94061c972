// Package roles induces semantic roles from parsed sentences, without labels.
//
// It implements the Factored and Coupled models of Titov and Klementiev, "A
// Bayesian Approach to Unsupervised Semantic Role Induction" (EACL 2012). Each
// argument of a verb gets a key, its syntactic signature. The models partition
// each verb's keys, and a block of the partition is a role: for "give", the
// indirect object and the phrase with "to" are one.
//
// [Fit] takes sentences from package treebank and a [Config], and returns a
// [Result], whose tables are gota dataframes. [Frames] applies the same models
// to the events of a script.
package roles
