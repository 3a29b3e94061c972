package disk_test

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

	"github.com/scriptmodel/toolkit/internal/disk"
)

func ExampleDecode() {
	for _, saved := range []string{"café", "\ufeffcafé", "\xff\xfec\x00a\x00f\x00\xe9\x00"} {
		text, err := disk.Decode([]byte(saved), "")
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%q ", text)
	}
	// Output: "café" "café" "café"
}

func TestOtherEncodingsAreNamedOrRefused(t *testing.T) {
	for _, c := range []struct{ saved, name, want string }{
		{"café\r\ntea\rcaf\xe9\n", "", "line 3 is not UTF-8 text: save the file as UTF-8, or name its encoding with --encoding"},
		{"\ufeffa\n\xff", "", "line 2 is not UTF-8"},
		{strings.Repeat("é\n", 9000) + "\xe9", "utf8", "line 9001 is not UTF-8"},
		{"caf\xe9", "latin1", "café"},
		{"\xf7\xe0\xe9", "Windows-1251", "чай"},
		{"\x82\xa8\x92\x83", "shift_jis", "お茶"},
		{"\ufeffcafé", "windows-1252", "café"},
		{"didn’t", "windows-1252", "didn’t"},
		{"a\x00", "utf-16le", "a"},
		{"a\ncaf\xe9\n", "shift_jis", "line 2 is not shift_jis text"},
		{"a", "ansi", `there is no encoding "ansi"`},
	} {
		got, err := disk.Decode([]byte(c.saved), c.name)
		if err != nil {
			got = err.Error()
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%.20q as %q gave %q, want %q", c.saved, c.name, got, c.want)
		}
	}
}

func FuzzUTF8IsUnchanged(f *testing.F) {
	f.Add("é")
	f.Add(strings.Repeat("a", 5000) + "é")
	f.Add(strings.Repeat("湯", 1000))
	f.Add("é" + strings.Repeat("a", 1021) + "é")
	f.Add(`é <meta charset="koi8-r">`)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := disk.Decode([]byte(text), "")
		if utf8.ValidString(text) && (err != nil || got != strings.TrimPrefix(text, "\ufeff")) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestReadNamesTheFileAndTheCause(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.txt")
	if _, err := disk.ReadText(path, 4); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), path) != 1 {
		t.Errorf("a missing file gave %v", err)
	}
	if err := os.WriteFile(path, []byte("boil"), 0o666); err != nil {
		t.Fatal(err)
	}
	if text, err := disk.ReadText(path, 4); err != nil || text != "boil" {
		t.Errorf("a file at the limit gave %q, %v", text, err)
	}
	if _, err := disk.ReadText(path, 3); err == nil || !strings.Contains(err.Error(), path+": the file is larger") {
		t.Errorf("a file over the limit gave %v", err)
	}
	if _, err := disk.ReadAll(strings.NewReader("boil"), 3); err == nil {
		t.Error("a stream over the limit was read")
	}
}
