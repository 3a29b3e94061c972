package encoder

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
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

func (e *Encoder) readTokenizer(f *folder) error {
	config := tokenizerConfig{Lowercase: true, SplitChinese: true, MaxTokens: float64(e.config.Positions)}
	if _, err := f.decode("tokenizer_config.json", &config); err != nil {
		return err
	}
	t, err := readVocabulary(f)
	if err != nil {
		return err
	}
	if class := strings.TrimSuffix(config.Class, "Fast"); class != "" && class != "BertTokenizer" {
		return unsupported("tokenizer_config.json", "tokenizer_class is %q, and only BertTokenizer is supported", config.Class)
	}
	if config.Truncation == "left" {
		return unsupported("tokenizer_config.json", "truncation on the left is not supported")
	}
	t.Lowercase, t.SplitChinese = config.Lowercase, config.SplitChinese
	t.StripAccents = *cmp.Or(config.StripAccents, &config.Lowercase)
	if err := checkVocabulary(t.Vocabulary, e.config.Vocabulary); err != nil {
		return err
	}
	e.reader = textReader{tokenizer: t, opening: t.Vocabulary["[CLS]"], closing: t.Vocabulary["[SEP]"]}
	return e.readTextSettings(f, config.MaxTokens)
}

// readVocabulary reads tokenizer.json, or else the older vocab.txt.
func readVocabulary(f *folder) (*wordpiece.Tokenizer, error) {
	var file tokenizerFile
	found, err := f.decode("tokenizer.json", &file)
	if err != nil {
		return nil, err
	}
	if !found {
		return readPlainVocabulary(f)
	}
	// Early files do not name the model's type, but only WordPiece has this limit.
	if kind := cmp.Or(file.Model.Type, "WordPiece"); kind != "WordPiece" || file.Model.MaxWordRunes == 0 {
		return nil, unsupported("tokenizer.json", "the tokenizer is of type %q, and only WordPiece is supported", file.Model.Type)
	}
	if file.Normalizer.Type != "BertNormalizer" || file.PreTokenizer.Type != "BertPreTokenizer" {
		return nil, unsupported("tokenizer.json", "only BertNormalizer with BertPreTokenizer is supported")
	}
	t := &wordpiece.Tokenizer{Prefix: file.Model.Prefix, MaxWordRunes: file.Model.MaxWordRunes, Clean: file.Normalizer.Clean}
	if err := json.Unmarshal(file.Model.Vocabulary, &t.Vocabulary); err != nil {
		return nil, fmt.Errorf("tokenizer.json has a damaged vocabulary: %w", err)
	}
	// A word takes time in the square of its length.
	if t.MaxWordRunes < 1 || t.MaxWordRunes > 10*wordpiece.UsualMaxWordRunes {
		return nil, unsupported("tokenizer.json", "max_input_chars_per_word is %d", t.MaxWordRunes)
	}
	if t.Unknown, found = t.Vocabulary[file.Model.Unknown]; !found {
		return nil, fmt.Errorf("tokenizer.json: the vocabulary has no %q", file.Model.Unknown)
	}
	for _, token := range file.Added {
		if id, known := t.Vocabulary[token.Content]; !known || id != token.ID || token.Content == "" || token.Normalized || token.SingleWord {
			return nil, unsupported("tokenizer.json", "words added to the vocabulary, such as %q, are not supported", token.Content)
		}
		t.Literals = append(t.Literals, wordpiece.Literal{Text: token.Content, ID: token.ID})
	}
	slices.SortStableFunc(t.Literals, func(a, b wordpiece.Literal) int { return len(b.Text) - len(a.Text) })
	return t, nil
}

func readPlainVocabulary(f *folder) (*wordpiece.Tokenizer, error) {
	data, found, err := f.read("vocab.txt")
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, errors.New("the folder has neither tokenizer.json nor vocab.txt")
	}
	var added map[string]int32
	if _, err := f.decode("added_tokens.json", &added); err != nil {
		return nil, err
	}
	if len(added) > 0 {
		return nil, unsupported("added_tokens.json", "words added to the vocabulary are not supported")
	}
	t, err := wordpiece.New(string(data))
	if err != nil {
		return nil, err
	}
	for _, text := range []string{"[MASK]", "[PAD]", "[UNK]", "[CLS]", "[SEP]"} {
		if id, ok := t.Vocabulary[text]; ok {
			t.Literals = append(t.Literals, wordpiece.Literal{Text: text, ID: id})
		}
	}
	return t, nil
}

func checkVocabulary(vocabulary map[string]int32, size int) error {
	for _, token := range []string{"[CLS]", "[SEP]"} {
		if _, ok := vocabulary[token]; !ok {
			return fmt.Errorf("the tokenizer's vocabulary has no %s", token)
		}
	}
	for _, id := range vocabulary {
		if id < 0 || int(id) >= size {
			return fmt.Errorf("the tokenizer has tokens beyond config.json's vocab_size of %d, so it is another model's", size)
		}
	}
	return nil
}

// readTextSettings reads what sentence-transformers does before the tokenizer.
func (e *Encoder) readTextSettings(f *folder, tokenizerLimit float64) error {
	settings := struct {
		MaxTokens float64           `json:"max_seq_length"`
		Lowercase bool              `json:"do_lower_case"`
		Prompts   map[string]string `json:"prompts"`
		Prompt    string            `json:"default_prompt_name"`
	}{MaxTokens: tokenizerLimit}
	for _, name := range []string{"sentence_bert_config.json", "config_sentence_transformers.json"} {
		if _, err := f.decode(name, &settings); err != nil {
			return err
		}
	}
	limit := min(settings.MaxTokens, float64(e.config.Positions))
	if limit <= frameTokens {
		return fmt.Errorf("its longest text, of %g tokens, has no room for a word", limit)
	}
	e.reader.room = max(1, int(limit)-frameTokens)
	e.reader.lowercase, e.reader.prompt = settings.Lowercase, settings.Prompts[settings.Prompt]
	if e.reader.prompt != "" && !e.pooling.WithPrompt {
		return unsupported("config_sentence_transformers.json", "a prompt that is left out of the pooling is not supported")
	}
	return nil
}
