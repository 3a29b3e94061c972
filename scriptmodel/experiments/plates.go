package experiments

const (
	noData     = "no data (a diagram)"
	platesNote = "τ says which events occur, v counts their inversions, and π is their order. " +
		"Shaded: set by hand. Double: observed. A round arrowhead is a deterministic step, and a box repeats what it holds."
)

func (l *lab) basicPlates() (Item, error) {
	d := sharedPlates()
	d.nodes = append(d.nodes, node{"γ", 0.5, 3, fixed, ""}, node{"δ", 11.5, 3, fixed, ""})
	d.plates = append(d.plates, plate{"E", 1.3, 2.2, 2.7, 3.6}, plate{"P", 9.3, 2.2, 10.7, 3.6})
	return d.item(), nil
}

func (l *lab) fullPlates() (Item, error) {
	d := sharedPlates()
	d.nodes = append(d.nodes,
		node{"γ", 2, 1.7, latent, ""}, node{"η", 2, 0.4, latent, ""}, node{"kη", 0.5, 1.7, fixed, ""}, node{"Ση", 0.5, 0.4, fixed, "WordNet"},
		node{"δ", 10, 1.7, latent, ""}, node{"ξ", 10, 0.4, latent, ""}, node{"kξ", 11.5, 1.7, fixed, ""}, node{"Σξ", 11.5, 0.4, fixed, "WordNet"})
	d.arrows = append(d.arrows,
		arrow{"Ση", "η", false}, arrow{"η", "γ", true}, arrow{"kη", "γ", true},
		arrow{"Σξ", "ξ", false}, arrow{"ξ", "δ", true}, arrow{"kξ", "δ", true})
	d.plates = append(d.plates, plate{"E", 1.3, -0.4, 2.7, 3.6}, plate{"P", 9.3, -0.4, 10.7, 3.6})
	return d.item(), nil
}

// sharedPlates is all but the priors of the language models, γ and δ.
func sharedPlates() diagram {
	return diagram{
		nodes: []node{
			{"α", 0.5, 6.4, fixed, ""}, {"θ", 2, 6.4, latent, ""}, {"τ", 4.3, 6.4, latent, "events"},
			{"ρ0", 11.5, 6.9, fixed, ""}, {"ν0", 11.5, 5.9, fixed, ""}, {"ρ", 10, 6.4, latent, ""}, {"v", 7.7, 6.4, latent, "inversions"},
			{"π", 6, 5.2, latent, "order"},
			{"ϑ", 2, 3, latent, ""}, {"we", 4.3, 3, observed, ""},
			{"κ", 6, 3, latent, ""}, {"wp", 7.7, 3, observed, ""}, {"ϖ", 10, 3, latent, ""},
			{"φ", 6, 0.4, latent, ""}, {"β", 4.3, 0.4, fixed, ""},
		},
		arrows: []arrow{
			{"α", "θ", false}, {"θ", "τ", false}, {"ρ0", "ρ", false}, {"ν0", "ρ", false}, {"ρ", "v", false},
			{"τ", "π", true}, {"v", "π", true}, {"π", "we", false}, {"π", "κ", false}, {"κ", "wp", false},
			{"γ", "ϑ", false}, {"ϑ", "we", false}, {"δ", "ϖ", false}, {"ϖ", "wp", false}, {"β", "φ", false}, {"φ", "κ", false},
		},
		plates: []plate{
			{"E", 1.3, 5.6, 2.7, 7}, {"E − 1", 9.3, 5.6, 10.7, 7}, {"E × P", 5.3, -0.4, 6.7, 1},
			{"ESDs", 2.85, 1.25, 9, 7.4}, {"steps", 3.22, 1.65, 8.7, 4.2},
			{"words", 3.6, 2.05, 5, 3.6}, {"participants", 5.25, 2.05, 8.4, 3.6},
		},
	}
}
