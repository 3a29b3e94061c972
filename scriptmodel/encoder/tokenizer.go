package encoder

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/scriptmodel/toolkit/scriptmodel/internal/bert/wordpiece"
)

// tokenizerConfig is tokenizer_config.json. In transformers its casing and
// accents override those of tokenizer.json.
type tokenizerConfig struct {
	Class        string  `json:"tokenizer_class"`
	Lowercase    bool    `json:"do_lower_case"`
	StripAccents *bool   `json:"strip_accents"`
	SplitChinese bool    `json:"tokenize_chinese_chars"`
	MaxTokens    float64 `json:"model_max_length"` // It is 1e30 for no limit.
	Truncation   string  `json:"truncation_side"`
}

// tokenizerFile is tokenizer.json.
type tokenizerFile struct {
	Added      []addedToken `json:"added_tokens"`
	Normalizer struct {
		Type  string
		Clean bool `json:"clean_text"`
	}
	PreTokenizer struct{ Type string } `json:"pre_tokenizer"`
	Model        struct {
		Type         string
		Unknown      string          `json:"unk_token"`
		Prefix       string          `json:"continuing_subword_prefix"`
		MaxWordRunes int             `json:"max_input_chars_per_word"`
		Vocabulary   json.RawMessage `json:"vocab"` // Its form depends on the type.
	}
}

type addedToken struct {
	ID         int32
	Content    string
	Normalized bool
	SingleWord bool `json:"single_word"`
}

func (e *Encoder) readTokenizer(f *folder) {
	const name = "tokenizer_config.json"
	config := tokenizerConfig{Lowercase: true, SplitChinese: true, MaxTokens: float64(e.config.Positions)}
	f.decode(name, &config)
	t := readVocabulary(f)
	if f.err != nil {
		return
	}
	class := strings.TrimSuffix(config.Class, "Fast")
	f.supports(class == "" || class == "BertTokenizer", name, "tokenizer_class is %q, and only BertTokenizer is supported", config.Class)
	f.supports(config.Truncation != "left", name, "truncation on the left is not supported")
	t.Lowercase, t.SplitChinese = config.Lowercase, config.SplitChinese
	t.StripAccents = *cmp.Or(config.StripAccents, &config.Lowercase)
	e.reader = textReader{tokenizer: t, opening: tokenID(f, t, "[CLS]"), closing: tokenID(f, t, "[SEP]")}
	isBeyond := func(id int32) bool { return id < 0 || int(id) >= e.config.Vocabulary }
	f.require(!slices.ContainsFunc(slices.Collect(maps.Values(t.Vocabulary)), isBeyond),
		"the tokenizer has tokens beyond config.json's vocab_size of %d, so it is another model's", e.config.Vocabulary)
	e.readTextSettings(f, config.MaxTokens)
}

func tokenID(f *folder, t *wordpiece.Tokenizer, token string) int32 {
	id, found := t.Vocabulary[token]
	f.require(found, "the tokenizer's vocabulary has no %s", token)
	return id
}

// readVocabulary reads tokenizer.json, or else the older vocab.txt.
func readVocabulary(f *folder) *wordpiece.Tokenizer {
	const name = "tokenizer.json"
	var file tokenizerFile
	if !f.decode(name, &file) {
		return readPlainVocabulary(f)
	}
	// Early files do not name the model's type, but only WordPiece has this limit.
	f.supports(cmp.Or(file.Model.Type, "WordPiece") == "WordPiece" && file.Model.MaxWordRunes != 0,
		name, "the tokenizer is of type %q, and only WordPiece is supported", file.Model.Type)
	f.supports(file.Normalizer.Type == "BertNormalizer" && file.PreTokenizer.Type == "BertPreTokenizer", name, "only BertNormalizer with BertPreTokenizer is supported")
	t := &wordpiece.Tokenizer{Prefix: file.Model.Prefix, MaxWordRunes: file.Model.MaxWordRunes, Clean: file.Normalizer.Clean}
	err := json.Unmarshal(file.Model.Vocabulary, &t.Vocabulary)
	f.require(err == nil, "%s has a damaged vocabulary: %w", name, err)
	// A word takes time in the square of its length.
	f.supports(t.MaxWordRunes > 0 && t.MaxWordRunes <= 10*wordpiece.UsualMaxWordRunes, name, "max_input_chars_per_word is %d", t.MaxWordRunes)
	t.Unknown = tokenID(f, t, file.Model.Unknown)
	for _, token := range file.Added {
		id, known := t.Vocabulary[token.Content]
		f.supports(known && id == token.ID && token.Content != "" && !token.Normalized && !token.SingleWord,
			name, "words added to the vocabulary, such as %q, are not supported", token.Content)
		t.Literals = append(t.Literals, wordpiece.Literal{Text: token.Content, ID: token.ID})
	}
	slices.SortStableFunc(t.Literals, func(a, b wordpiece.Literal) int { return len(b.Text) - len(a.Text) })
	return t
}

func readPlainVocabulary(f *folder) *wordpiece.Tokenizer {
	data, found := f.read("vocab.txt")
	f.require(found, "the folder has neither tokenizer.json nor vocab.txt")
	var added map[string]int32
	f.decode("added_tokens.json", &added)
	f.supports(len(added) == 0, "added_tokens.json", "words added to the vocabulary are not supported")
	t, err := wordpiece.New(string(data))
	if f.err = cmp.Or(f.err, err); f.err != nil {
		return nil
	}
	for _, text := range []string{"[MASK]", "[PAD]", "[UNK]", "[CLS]", "[SEP]"} {
		if id, ok := t.Vocabulary[text]; ok {
			t.Literals = append(t.Literals, wordpiece.Literal{Text: text, ID: id})
		}
	}
	return t
}

// readTextSettings reads what sentence-transformers does before the tokenizer.
func (e *Encoder) readTextSettings(f *folder, tokenizerLimit float64) {
	settings := struct {
		MaxTokens float64           `json:"max_seq_length"`
		Lowercase bool              `json:"do_lower_case"`
		Prompts   map[string]string `json:"prompts"`
		Prompt    string            `json:"default_prompt_name"`
	}{MaxTokens: tokenizerLimit}
	f.decode("sentence_bert_config.json", &settings)
	f.decode("config_sentence_transformers.json", &settings)
	limit := min(settings.MaxTokens, float64(e.config.Positions))
	f.require(limit > frameTokens, "its longest text, of %g tokens, has no room for a word", limit)
	e.reader.room = max(1, int(limit)-frameTokens)
	e.reader.lowercase, e.reader.prompt = settings.Lowercase, settings.Prompts[settings.Prompt]
	f.supports(e.reader.prompt == "" || e.pooling.WithPrompt, "config_sentence_transformers.json", "a prompt that is left out of the pooling is not supported")
}
