//go:build unix

package nb

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyItsOwnerCanReadTheStore(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "fits")
	t.Setenv(storeVariable, dir)
	wantModes := func(folder os.FileMode) {
		t.Helper()
		Fit(small(), quick())
		entry := Must(filepath.Glob(filepath.Join(dir, "*.fit")))[0]
		if a, b := Must(os.Stat(dir)).Mode().Perm(), Must(os.Stat(entry)).Mode(); a != folder || b != 0o600 {
			t.Errorf("the store has mode %v, and its fit %v", a, b)
		}
		Check(os.Chmod(dir, 0o755)) // as the first release left them
		Check(os.Chmod(entry, 0o644))
	}
	wantModes(0o700)
	wantModes(0o700)
	Check(os.WriteFile(filepath.Join(dir, "for-my-colleagues.txt"), nil, 0o644))
	wantModes(0o755)
}
