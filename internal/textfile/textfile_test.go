package textfile_test

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/scriptmodel/toolkit/internal/textfile"
)

func ExampleDecode() {
	for _, saved := range []string{"café", "\ufeffcafé", "caf\xe9", "\xff\xfec\x00a\x00f\x00\xe9\x00"} {
		text, err := textfile.Decode([]byte(saved))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q ", text)
	}
	// Output: "café" "café" "café" "café"
}

func FuzzUTF8IsUnchanged(f *testing.F) {
	f.Add("é")
	f.Add(strings.Repeat("a", 5000) + "é")
	f.Add(strings.Repeat("湯", 1000))
	f.Add("é" + strings.Repeat("a", 1021) + "é")
	f.Add(`é <meta charset="koi8-r">`)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := textfile.Decode([]byte(text))
		if utf8.ValidString(text) && (err != nil || got != strings.TrimPrefix(text, "\ufeff")) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestReadNamesTheFileAndTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	if _, err := textfile.Read(path, 4); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), path) != 1 {
		t.Errorf("a missing file gave %v", err)
	}
	if err := os.WriteFile(path, []byte("boil"), 0o666); err != nil {
		t.Fatal(err)
	}
	if text, err := textfile.Read(path, 4); err != nil || text != "boil" {
		t.Errorf("a file at the limit gave %q, %v", text, err)
	}
	if _, err := textfile.Read(path, 3); err == nil || !strings.Contains(err.Error(), path+": the file is larger") {
		t.Errorf("a file over the limit gave %v", err)
	}
	if _, err := textfile.ReadAll(strings.NewReader("boil"), 3); err == nil {
		t.Error("a stream over the limit was read")
	}
}
