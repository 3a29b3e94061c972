// Package cluster turns the chains' draws into labels: the events that the draws
// agree on, drawn toward those that a user has named, and the participant types.
package cluster
