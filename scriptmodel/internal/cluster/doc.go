// Package cluster turns the chains' draws into labels: events, how sure each
// is, and participant types. [Steps.Events] has the stages, and each has a file.
package cluster
