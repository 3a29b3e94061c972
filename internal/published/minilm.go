package published

import (
	"path/filepath"

	"github.com/scriptmodel/toolkit/internal/disk"
)

const (
	// MiniLM is the model's name, and that of its folder.
	MiniLM = "all-MiniLM-L6-v2"
	// MiniLMRepository is where Hugging Face keeps it.
	MiniLMRepository = "sentence-transformers/" + MiniLM
	// MiniLMCommit is the version that is downloaded.
	MiniLMCommit = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
	// MiniLMChecksum is the encoder's checksum over Files.
	MiniLMChecksum = "dc1109d468fd6e22bfd5c6a3ddbfcf9d3f50e1bfc96417a209851ec5440f49d7"
)

// A MiniLMFile is a slash-separated path in the model's folder, with its SHA-256.
type MiniLMFile struct {
	Path, SHA256 string
	Size         int64
}

// MiniLMFiles returns the files that the encoder reads.
func MiniLMFiles() []MiniLMFile {
	return []MiniLMFile{
		{"config.json", "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41", 612},
		{"config_sentence_transformers.json", "061ca9d39661d6c6d6de5ba27f79a1cd5770ea247f8d46412a68a498dc5ac9f3", 116},
		{"modules.json", "84e40c8e006c9b1d6c122e02cba9b02458120b5fb0c87b746c41e0207cf642cf", 349},
		{"sentence_bert_config.json", "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7", 53},
		{"1_Pooling/config.json", "4be450dde3b0273bb9787637cfbd28fe04a7ba6ab9d36ac48e92b11e350ffc23", 190},
		{"tokenizer_config.json", "acb92769e8195aabd29b7b2137a9e6d6e25c476a4f15aa4355c233426c61576b", 350},
		{"tokenizer.json", "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037", 466247},
		{"model.safetensors", "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db", 90868376},
	}
}

// MiniLMDir returns the model's folder: MiniLM below SCRIPTMODEL_MODELS, or else below
// a folder in the user's cache.
func MiniLMDir() (string, error) {
	dir, err := disk.CacheDir("models", "SCRIPTMODEL_MODELS")
	return filepath.Join(dir, MiniLM), err
}
