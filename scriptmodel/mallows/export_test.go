package mallows

var MeanInversions = meanInversions

func (m Model) LogNormalizer() float64 { return m.logNormalizer() }
