package mallows

func (m Model) LogNormalizer() float64 { return m.logNormalizer() }
