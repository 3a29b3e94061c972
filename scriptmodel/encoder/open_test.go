package encoder

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/internal/testkit"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got error %v, want one with %q", err, word)
		}
	}
}

// fullFolder has a file of each kind that is read.
func fullFolder(t testing.TB) string {
	return testkit.TinyBERT{Files: map[string]string{
		"tokenizer.json":            tokenizerJSON(),
		"tokenizer_config.json":     `{"tokenizer_class": "BertTokenizer"}`,
		"sentence_bert_config.json": `{"max_seq_length": 20}`,
		"modules.json":              modules("Transformer", "Pooling", "Normalize"),
		"1_Pooling/config.json":     `{"pooling_mode_mean_tokens": true}`,
	}}.Write(t)
}

func TestOtherKindsAndDamagedFilesAreRefused(t *testing.T) {
	for _, c := range []struct{ file, old, with, want string }{
		{"config.json", `"bert"`, `"mpnet"`, `config.json: model_type is "mpnet"`},
		{"config.json", `{`, `{"hidden_act": "relu",`, "--vectors"},
		{"config.json", `heads": 2`, `heads": 3`, "does not divide"},
		{"config.json", `heads": 2`, `heads": 0`, "num_attention_heads is 0"},
		{"config.json", `layers": 2`, `layers": 3`, "no tensor encoder.layer.2"},
		{"config.json", `size": 37`, `size": 38`, "config.json implies [38 20]"},
		{"config.json", `}`, ``, "config.json is damaged"},
		{"tokenizer.json", `"WordPiece"`, `"Unigram"`, "only WordPiece"},
		{"tokenizer.json", `"BertNormalizer"`, `"NFKC"`, "only BertNormalizer"},
		{"tokenizer.json", `"water":8`, `"water":8000`, "vocab_size"},
		{"tokenizer.json", `"content": "[MASK]"`, `"content": "covid"`, `such as "covid"`},
		{"tokenizer_config.json", `BertTok`, `BertJapaneseTok`, "BertJapaneseTokenizer"},
		{"sentence_bert_config.json", `20`, `2`, "no room"},
		{"modules.json", `models.Normalize`, `models.Dense`, `"Dense"`},
		{"modules.json", `1_Pooling`, `../1_Pooling`, "below it"},
		{"modules.json", `1_Pooling`, `Pooling`, "no Pooling/config.json"},
		{"1_Pooling/config.json", `mean_tokens`, `lasttoken`, "only pooling by"},
		{weightsFile, `"F32"`, `"F64"`, "only F32"},
		{weightsFile, "\x00\x00\x00\x00", "text", "not a safetensors file"},
	} {
		dir := fullFolder(t)
		path := filepath.Join(dir, c.file)
		check(t, os.WriteFile(path, bytes.Replace(must(os.ReadFile(path)), []byte(c.old), []byte(c.with), 1), 0o666))
		_, err := Open(dir)
		wantError(t, err, dir, c.want)
	}
	for _, name := range []string{"config.json", "vocab.txt", weightsFile} {
		dir := testkit.TinyBERT{}.Write(t)
		check(t, os.Remove(filepath.Join(dir, name)))
		_, err := Open(dir)
		wantError(t, err, name)
	}
}

func TestDamagedWeightsGiveErrors(t *testing.T) {
	dir := testkit.TinyBERT{}.Write(t)
	path := filepath.Join(dir, weightsFile)
	weights, opened := must(os.ReadFile(path)), must(Open(dir))
	kept := weights[:len(weights)-4]

	check(t, os.WriteFile(path, kept, 0o666))
	_, err := Open(dir)
	wantError(t, err, "cut short")
	_, err = opened.Encode(t.Context(), []string{"tea"}, Options{})
	wantError(t, err, "has changed")

	check(t, os.WriteFile(path, append(kept, 0xFF, 0xFF, 0xFF, 0xFF), 0o666))
	_, err = must(Open(dir)).Encode(t.Context(), []string{"tea"}, Options{})
	wantError(t, err, "not finite")
}

func TestAMissingMiniLMSaysHowToGetIt(t *testing.T) {
	t.Setenv("SCRIPTMODEL_MODELS", t.TempDir())
	_, err := Open(MiniLM)
	if wantError(t, err, "scriptmodel download encoder"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v does not match fs.ErrNotExist", err)
	}
	_, err = reopen(corpus.Encoder{Name: MiniLM, Checksum: published.MiniLMChecksum})
	wantError(t, err, "scriptmodel download encoder")
}

func TestTheChecksumFollowsWhatDecidesTheVectors(t *testing.T) {
	id := must(Open(testkit.TinyBERT{}.Write(t) + string(filepath.Separator))).id
	// Model files store the checksum, so it must stay the same in every release.
	if want := (corpus.Encoder{Name: "tiny", Checksum: "40ee84bbeff11d166a4b6e4d5f657e3db36f0790dc189b71e33a9911c04e1193"}); id != want {
		t.Errorf("the encoder is %v, want %v", id, want)
	}
	for _, other := range []testkit.TinyBERT{{Seed: 1}, {Files: map[string]string{"tokenizer_config.json": `{"do_lower_case": false}`}}} {
		if must(Open(other.Write(t))).id == id {
			t.Errorf("%+v has the same checksum", other)
		}
	}
	vocabulary := strings.Join(testkit.TinyVocabulary(), "\r\n") + "\r\n"
	if same := must(Open(testkit.TinyBERT{Files: map[string]string{"vocab.txt": vocabulary, "README.md": "Mine"}}.Write(t))).id; same != id {
		t.Errorf("line ends and a README make it %v", same)
	}
}

// Every notebook cell is linked anew, and most encode nothing.
func TestOnlyAnImportLinksTheEncoder(t *testing.T) {
	imports := must(exec.Command("go", "list", "-deps", "..", "../nb", "../plots", "../export", "../sweep").Output())
	if bytes.Contains(imports, []byte("/scriptmodel/encoder")) {
		t.Error("a package of everyday cells imports the encoder")
	}
}
