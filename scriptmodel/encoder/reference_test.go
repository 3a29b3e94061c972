package encoder

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/scriptmodel/toolkit/internal/testkit"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/lanes"
)

// The files in testdata are what tools/encoder/reference.py printed for these
// texts. Their first lines name the libraries. "make encoder-reference" renews them.
var (
	python = flag.String("python", "", "the Python that renews testdata, or that runs onnxruntime")
	others = flag.String("folders", "", "with -python, more models to compare with it, as a list of paths")
)

func referenceTexts() []string {
	return []string{
		"Boiling the water, and pouring it.",
		"",
		" \t\n ",
		"Crème brûlée at the café, or cafe\u0301? Ångström's façade!",
		"Вскипятите воду и заварите чай",
		"ΟΔΟΣ οδος İstanbul ıİ Straße ǅ ﬁn",
		"把水烧开，泡茶茶。お茶をどうぞ ガギグ",
		"물을 끓이세요",
		"اِغْلِ الماء، ثم اسكبه؟ पानी उबालें ต้มน้ำ",
		"tea🍵time 👩‍🍳 ❤️ $4.50+tax ½ ＦＵＬＬ “quoted”—dash… a_b^c",
		"zero\u200bwidth soft\u00adhyphen nul\x00bell\a no\u00a0break\u2028line\u0085next \ufeffmark \ufffd\ue000",
		"the [SEP] and[MASK]ed [sep] [CLS",
		strings.Repeat("a", 100) + " " + strings.Repeat("b", 101) + " water",
		"water " + strings.Repeat("c", 101) + " " + strings.Repeat("We boiled the water and waited. ", 90),
		"new\u2e43marks a\u08d4b c\u1ac0d e\u0890f g\u166dh \ua7c0 \u1c90",
	}
}

func modules(kinds ...string) string {
	var list []map[string]any
	for i, kind := range kinds {
		path := fmt.Sprintf("%d_%s", i, kind)
		if i == 0 {
			path = ""
		}
		list = append(list, map[string]any{"idx": i, "name": fmt.Sprint(i), "path": path, "type": "sentence_transformers.models." + kind})
	}
	return string(must(json.Marshal(list)))
}

func tokenizerJSON() string {
	vocabulary := map[string]int{}
	for id, token := range testkit.TinyVocabulary() {
		vocabulary[token] = id
	}
	var added []string
	for id, token := range testkit.TinyVocabulary()[:5] {
		added = append(added, fmt.Sprintf(`{"id": %d, "content": %q, "special": true, "normalized": false,
			"single_word": false, "lstrip": false, "rstrip": false}`, id, token))
	}
	return fmt.Sprintf(`{"version": "1.0", "added_tokens": [%s], "pre_tokenizer": {"type": "BertPreTokenizer"},
		"normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "strip_accents": null, "lowercase": true},
		"post_processor": {"type": "BertProcessing", "sep": ["[SEP]", 3], "cls": ["[CLS]", 2]},
		"model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100, "vocab": %s}}`,
		strings.Join(added, ","), must(json.Marshal(vocabulary)))
}

func TestTinyModelsAgreeWithSentenceTransformers(t *testing.T) {
	for name, model := range map[string]testkit.TinyBERT{
		"plain": {},
		"cased": {Type: "F16", Files: map[string]string{
			"tokenizer.json":            tokenizerJSON(),
			"tokenizer_config.json":     `{"do_lower_case": false, "tokenize_chinese_chars": false, "model_max_length": 1e30}`,
			"sentence_bert_config.json": `{"max_seq_length": 20}`,
			"modules.json":              modules("Transformer", "Pooling", "Normalize"),
			"1_Pooling/config.json":     `{"word_embedding_dimension": 20, "pooling_mode_cls_token": true, "pooling_mode_mean_tokens": false}`,
		}},
		"accented": {Type: "BF16", EarlyNames: true, Files: map[string]string{
			"tokenizer_config.json":     `{"strip_accents": false, "model_max_length": 30}`,
			"sentence_bert_config.json": `{"max_seq_length": null}`,
			"modules.json":              modules("Transformer", "Pooling"),
			"1_Pooling/config.json":     `{"word_embedding_dimension": 20, "pooling_mode_max_tokens": true, "pooling_mode_mean_sqrt_len_tokens": true}`,
		}},
		"prompted": {Files: map[string]string{
			"tokenizer_config.json":             `{"do_lower_case": false, "strip_accents": true}`,
			"sentence_bert_config.json":         `{"max_seq_length": 40, "do_lower_case": true}`,
			"config_sentence_transformers.json": `{"prompts": {"step": "Step - "}, "default_prompt_name": "step"}`,
			"modules.json":                      modules("Transformer", "Pooling"),
			"1_Pooling/config.json":             `{"word_embedding_dimension": 20, "pooling_mode": "max"}`,
		}},
	} {
		t.Run(name, func(t *testing.T) { compareWithFixture(t, must(Open(model.Write(t))), name) })
	}
}

func TestMiniLMAgreesWithSentenceTransformers(t *testing.T) {
	compareWithFixture(t, downloaded(t), MiniLM)
}

func TestOtherFoldersAgreeWithSentenceTransformers(t *testing.T) {
	if *others == "" {
		t.Skip("needs -python and -folders")
	}
	for _, dir := range filepath.SplitList(*others) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			compare(t, must(Open(dir)), runPython(t, referenceTexts(), "reference.py", dir))
		})
	}
}

func compareWithFixture(t *testing.T, e *Encoder, name string) {
	path := filepath.Join("testdata", name+".jsonl")
	if *python != "" {
		check(t, os.WriteFile(path, runPython(t, referenceTexts(), "reference.py", filepath.Dir(e.weights.path)), 0o666))
	}
	compare(t, e, must(os.ReadFile(path)))
}

func compare(t *testing.T, e *Encoder, reference []byte) {
	texts := referenceTexts()
	lines := slices.Collect(bytes.Lines(reference))[1:]
	if len(lines) != len(texts) {
		t.Fatalf("the reference has %d texts, not %d", len(lines), len(texts))
	}
	worst := 1.0
	agree := func(text string, got []float32, packed []byte) (want []float32) {
		want = make([]float32, len(packed)/4)
		must(binary.Decode(packed, binary.LittleEndian, want))
		if len(got) != len(want) {
			t.Fatalf("%.40q has %d numbers, want %d", text, len(got), len(want))
		}
		c := cosine(got, want)
		if worst = min(worst, c); !(c > 0.999999) {
			t.Errorf("%.40q has a cosine of %v with the reference", text, c)
		}
		return want
	}
	for i, got := range must(e.Encode(t.Context(), texts, Options{})) {
		var want struct {
			IDs          []int32
			Vector, Word []byte
		}
		text := texts[i]
		check(t, json.Unmarshal(lines[i], &want))
		if ids := e.reader.frame(e.reader.allTokens(text)); !slices.Equal(ids, want.IDs) {
			t.Errorf("%.40q has tokens\n%v, want\n%v", text, ids, want.IDs)
		}
		if ratio := lanes.Length(got) / lanes.Length(agree(text, got, want.Vector)); math.Abs(ratio-1) > 1e-4 {
			t.Errorf("%.40q is %v times as long as the reference", text, ratio)
		}
		if word, _, _ := strings.Cut(text, " "); want.Word != nil {
			agree(word, must(e.encode(t.Context(), []span{{text, 0, len(word)}}, Options{}))[0], want.Word)
		}
	}
	t.Logf("the lowest cosine is 1 - %.2g", 1-worst)
}
