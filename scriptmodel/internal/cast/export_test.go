package cast

// An Ablation is Cluster with some of its signals left out.
type Ablation struct {
	Name    string
	Cluster func([]Mention) []int
}

// Ablations begins with the whole method, and ends with one that joins nothing.
func Ablations() []Ablation {
	changed := func(name string, change func(*weights)) Ablation {
		w := defaultWeights()
		change(&w)
		return Ablation{name, func(mentions []Mention) []int { return castWith(mentions, w, coreSize) }}
	}
	return []Ablation{
		changed("all signals", func(*weights) {}),
		changed("verbs in place of events", func(w *weights) { w.verbs, w.events = w.verbs+w.events, 0 }),
		changed("events in place of verbs", func(w *weights) { w.verbs, w.events = 0, w.verbs+w.events }),
		changed("without same step", func(w *weights) { w.sameStep = 0 }),
		changed("without alternatives", func(w *weights) { w.alternatives = 0 }),
		changed("without same ESD", func(w *weights) { w.sameESD = 0 }),
		changed("without meaning", func(w *weights) { w.meaning = 0 }),
		changed("without categories", func(w *weights) { w.category, w.person = 0, 0 }),
		changed("threshold 0.1 lower", func(w *weights) { w.threshold -= 0.1 }),
		changed("threshold 0.1 higher", func(w *weights) { w.threshold += 0.1 }),
		changed("same head only", func(w *weights) { w.threshold = 100 }),
	}
}
