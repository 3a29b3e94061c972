// Package bert runs the forward pass of BERT (Devlin et al. 2019) on weights
// that Hugging Face's transformers saved in the safetensors format.
package bert

import (
	"cmp"
	"fmt"
)

// Config is a model's config.json.
type Config struct {
	Kind         string  `json:"model_type"`
	Vocabulary   int     `json:"vocab_size"`
	Hidden       int     `json:"hidden_size"`
	Intermediate int     `json:"intermediate_size"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Positions    int     `json:"max_position_embeddings"`
	TokenTypes   int     `json:"type_vocab_size"`
	Epsilon      float64 `json:"layer_norm_eps"`
	Activation   string  `json:"hidden_act"`
	PositionKind string  `json:"position_embedding_type"`
	Decoder      bool    `json:"is_decoder"`
	// Projection is the size of a compact model's output.
	Projection int `json:"projection_dim"`
}

// Defaults returns what transformers assumes where config.json is silent.
func Defaults() Config {
	return Config{
		Vocabulary: 30522, Hidden: 768, Intermediate: 3072, Layers: 12, Heads: 12,
		Positions: 512, TokenTypes: 2, Epsilon: 1e-12, Activation: "gelu",
	}
}

// Check refuses a model that this package would not run as transformers does.
func (c Config) Check() error {
	for _, field := range []struct{ name, got, want string }{
		{"model_type", c.Kind, "bert"},
		{"hidden_act", c.Activation, "gelu"},
		{"position_embedding_type", cmp.Or(c.PositionKind, "absolute"), "absolute"},
		{"is_decoder", fmt.Sprint(c.Decoder), "false"},
	} {
		if field.got != field.want {
			return fmt.Errorf("%s is %q, and only %q is supported", field.name, field.got, field.want)
		}
	}
	// The bounds are far above any published BERT's.
	for _, size := range []struct {
		name      string
		got, most int
	}{
		{"vocab_size", c.Vocabulary, 1 << 21},
		{"hidden_size", c.Hidden, 1 << 12},
		{"intermediate_size", c.Intermediate, 1 << 14},
		{"num_hidden_layers", c.Layers, 1 << 7},
		{"num_attention_heads", c.Heads, c.Hidden},
		{"max_position_embeddings", c.Positions, 1 << 13},
		{"type_vocab_size", c.TokenTypes, 1 << 10},
	} {
		if size.got < 1 || size.got > size.most {
			return fmt.Errorf("%s is %d, and must be from 1 to %d", size.name, size.got, size.most)
		}
	}
	if c.Hidden%c.Heads != 0 {
		return fmt.Errorf("num_attention_heads, %d, does not divide hidden_size, %d", c.Heads, c.Hidden)
	}
	return nil
}
