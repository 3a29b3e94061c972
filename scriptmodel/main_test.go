package scriptmodel_test

import (
	"testing"

	"github.com/scriptmodel/toolkit/internal/testkit"
)

func TestMain(m *testing.M) { testkit.InScratch(m) }
