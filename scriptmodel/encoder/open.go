package encoder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/scriptmodel/toolkit/internal/disk"
	"github.com/scriptmodel/toolkit/internal/published"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
	"github.com/scriptmodel/toolkit/scriptmodel/internal/bert"
)

// MiniLM names the English encoder that "scriptmodel download encoder" fetches.
const MiniLM = published.MiniLM

const howToDownload = `run "scriptmodel download encoder", which fetches 91 MB once`

// An Encoder is a model that has been checked. It is safe for concurrent use,
// and need not be closed.
type Encoder struct {
	id      corpus.Encoder
	config  bert.Config
	reader  textReader
	pooling pooling
	weights weights
}

// Open returns the encoder named [MiniLM], or the one in a folder that
// sentence-transformers or transformers saved. If there is none, the error
// matches [fs.ErrNotExist]. Weights are loaded only once a text needs them.
func Open(nameOrFolder string) (*Encoder, error) {
	if nameOrFolder == MiniLM || nameOrFolder == published.MiniLMRepository {
		e, err := openMiniLM()
		// A folder of that name, such as a clone, serves in place of a download.
		if !errors.Is(err, fs.ErrNotExist) || !disk.IsFolder(nameOrFolder) {
			return e, err
		}
	}
	if !disk.IsFolder(nameOrFolder) {
		return nil, missing(fmt.Sprintf("encoder %q is neither %s nor a folder that holds a BERT model; "+
			"for another kind of model, give its vectors with --vectors", nameOrFolder, MiniLM))
	}
	return openFolder(nameOrFolder)
}

// reopen returns the very encoder that id describes, if its name alone finds it.
func reopen(id corpus.Encoder) (*Encoder, error) {
	if id.Checksum != published.MiniLMChecksum {
		return nil, missing("it was in a folder, whose path a model does not keep: give it with --encoder (encoder.Embed)")
	}
	return Open(MiniLM)
}

func openMiniLM() (*Encoder, error) {
	dir, err := published.MiniLMDir()
	if err != nil {
		return nil, missing(err.Error())
	}
	if _, err := os.Stat(filepath.Join(dir, weightsFile)); errors.Is(err, fs.ErrNotExist) {
		return nil, missing(fmt.Sprintf("the encoder %s has not been downloaded: %s", MiniLM, howToDownload))
	}
	e, err := openFolder(dir)
	if err != nil {
		return nil, fmt.Errorf("%w; to repair it, %s", err, howToDownload)
	}
	if e.id.Checksum != published.MiniLMChecksum {
		return nil, fmt.Errorf("the encoder in %s is damaged; to repair it, %s", dir, howToDownload)
	}
	return e, nil
}

func openFolder(dir string) (*Encoder, error) {
	// The weights are read later, perhaps from another working directory.
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	f, e := &folder{dir: absolute, sums: map[string]string{}}, &Encoder{config: bert.Defaults()}
	f.require(f.decode("config.json", &e.config), "the folder has no config.json, so it holds no model")
	err = e.config.Check()
	f.supports(err == nil, "config.json", "%v", err)
	e.readPooling(f)
	e.readTokenizer(f)
	if e.checkWeights(f); f.err != nil {
		return nil, fmt.Errorf("encoder %s: %w", dir, f.err)
	}
	e.id = corpus.Encoder{Name: filepath.Base(absolute), Checksum: f.checksum()}
	if e.id.Checksum == published.MiniLMChecksum {
		e.id.Name = MiniLM
	}
	return e, nil
}

const weightsFile = "model.safetensors"

// weights is the file of weights as Open saw it, and the model once loaded.
type weights struct {
	path string
	info fs.FileInfo

	loading sync.Mutex
	model   *bert.Model
}

func (e *Encoder) checkWeights(f *folder) {
	file, info := f.open(weightsFile)
	if f.require(file != nil, "the folder has no %s; sentence-transformers writes one when it saves a model", weightsFile); file == nil {
		return
	}
	defer file.Close() //nolint:errcheck // It was only read.
	err := bert.Check(e.config, file, info.Size())
	f.require(err == nil, "%s: %w", weightsFile, err)
	e.weights.path, e.weights.info = file.Name(), info
	f.sum(weightsFile, file)
}

// load returns the model, which it reads from the file on the first call.
func (w *weights) load(config bert.Config, file *os.File) (*bert.Model, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() != w.info.Size() || !info.ModTime().Equal(w.info.ModTime()) {
		return nil, fmt.Errorf("%s has changed since it was opened", weightsFile)
	}
	w.loading.Lock()
	defer w.loading.Unlock()
	if w.model == nil {
		w.model, err = bert.Load(config, file, info.Size())
	}
	return w.model, err
}

// missing is an error that matches [fs.ErrNotExist].
type missing string

func (m missing) Error() string { return string(m) }
func (missing) Unwrap() error   { return fs.ErrNotExist }
