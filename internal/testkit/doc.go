// Package testkit holds what the tests of many packages share: checks, the real
// corpora, a scratch folder for examples, and a tiny BERT model.
package testkit
