package scriptmodel_test

import (
	"testing"

	"github.com/scriptmodel/toolkit/internal/scratch"
)

func TestMain(m *testing.M) { scratch.Run(m) }
