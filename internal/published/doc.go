// Package published pins the corpus and the model that can be downloaded by name.
// It stands apart from package fetch so that reading them links no network code.
package published
