// Package manual holds only tests. They keep the README, the pages under docs
// and the notebooks true: code compiles, links lead somewhere, and stored
// outputs show in a fresh clone.
package manual
