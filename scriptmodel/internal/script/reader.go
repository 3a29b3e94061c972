package script

import "strings"

// A Reader is who answers questions about steps, or names events.
type Reader struct {
	Name string `json:"name,omitempty"`
	// Model tells that the reader is a language model, and not a person.
	Model bool `json:"model,omitempty"`
}

// String is how outputs credit the reader, as in "SmolLM2 (model-labelled)".
func (r Reader) String() string {
	if r.Model {
		return strings.TrimSpace(r.Name + " (model-labelled)")
	}
	return r.Name
}
