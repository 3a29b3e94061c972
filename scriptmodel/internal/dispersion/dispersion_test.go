package dispersion

import (
	"fmt"
	"math"
	"testing"

	"github.com/scriptmodel/toolkit/internal/testkit"
)

func TestClosedFormsEqualTheirSums(t *testing.T) {
	for _, m := range []int{1, 2, 7, 200} {
		for _, rho := range []float64{-3, -1e-9, 0, 5e-324, 1e-12, 1e-6, 4.9e-5, 5.1e-5, 0.0014, 0.0015, 0.3, 40, 1e300} {
			sum, weighted := 0.0, 0.0
			for v := range m {
				sum += math.Exp(-rho * float64(v))
				weighted += float64(v) * math.Exp(-rho*float64(v))
			}
			testkit.Near(t, fmt.Sprintf("LogPsi(%g, %d)", rho, m), LogPsi(rho, m), math.Log(sum), 1e-12)
			testkit.Near(t, fmt.Sprintf("MeanInversions(%g, %d)", rho, m), MeanInversions(rho, m), weighted/sum, 1e-10)
		}
	}
}

func TestPriorPeaksAtRho0(t *testing.T) {
	for _, rho0 := range []float64{0.1, 1, 4} {
		prior := NewPrior(rho0, 7, 6)
		if peak := prior.LogProb(rho0); peak <= prior.LogProb(rho0-1e-3) || peak <= prior.LogProb(rho0+1e-3) {
			t.Errorf("the mode is not at %v", rho0)
		}
		if got := prior.LogProb(-1e-9); !math.IsInf(got, -1) {
			t.Errorf("LogProb below 0 = %v, want -Inf", got)
		}
	}
}
