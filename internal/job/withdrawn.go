package job

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/scriptmodel/toolkit/internal/envelope"
	"github.com/scriptmodel/toolkit/internal/outdir"
	"github.com/scriptmodel/toolkit/scriptmodel"
	"github.com/scriptmodel/toolkit/scriptmodel/corpus"
)

// A backup must not keep a write-up that was withdrawn. Nor may the work on it be
// deleted, since its file may only have been forgotten. So such a model is encrypted,
// with the missing write-ups as the key, and a fit that has them again restores it.

// A lockedModel has the tags of the write-ups that open it.
type lockedModel struct {
	Tags  []string `json:"tags"`
	Model []byte   `json:"model"`
}

func lockedFormat() envelope.Format { return envelope.Format{Kind: "locked model", Version: 1} }

// secretsOf returns a hash of each write-up's id and steps, by a tag that does not reveal it.
// Without spaces and stops, it is the same however prose is cut.
func secretsOf(c *corpus.Corpus) map[string][]byte {
	secrets := map[string][]byte{}
	for _, esd := range c.ESDs {
		hash := sha256.New()
		fmt.Fprintf(hash, "%q", esd.ID)
		for _, step := range esd.Steps {
			words := strings.FieldsFunc(step.Text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) })
			fmt.Fprint(hash, strings.Join(words, ""))
		}
		secrets[fmt.Sprintf("%.16x", sha256.Sum256(hash.Sum(nil)))] = hash.Sum(nil)
	}
	return secrets
}

func (l lockedModel) cipher(secrets map[string][]byte) cipher.AEAD {
	key := sha256.New()
	fmt.Fprint(key, "key")
	for _, tag := range l.Tags {
		key.Write(secrets[tag])
	}
	block, _ := aes.NewCipher(key.Sum(nil)) // Neither fails with a key of this size.
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}

// lockWithdrawn leaves the folder's backups with no model that shows a write-up which a fit lacks.
func lockWithdrawn(folder *outdir.Folder, fit *scriptmodel.Result) (err error) {
	for _, path := range folder.InBackups("model-*.locked") {
		err = errors.Join(err, unlock(folder, path, fit))
	}
	for _, path := range folder.InBackups(ModelFile) {
		err = errors.Join(err, lock(path, fit))
	}
	return err
}

// lock puts the fit, with the edits of the model at path, in that model's place.
func lock(path string, fit *scriptmodel.Result) error {
	earlier := loadRelated(path, fit)
	if earlier == nil {
		return nil
	}
	var l lockedModel
	secrets, present := secretsOf(earlier.Corpus()), secretsOf(fit.Corpus())
	for tag := range secrets {
		if present[tag] == nil {
			l.Tags = append(l.Tags, tag)
		}
	}
	if slices.Sort(l.Tags); len(l.Tags) == 0 {
		return nil
	}
	plain, readErr := os.ReadFile(path)
	replayed, err := fit.Edit(earlier.Edits()...)
	if err := errors.Join(readErr, err); err != nil {
		return fmt.Errorf("%s still holds write-ups that this fit lacks: %w", path, err)
	}
	l.Model = l.cipher(secrets).Seal(nil, nil, plain, nil)
	if err := lockedFormat().Save(filepath.Join(filepath.Dir(path), fmt.Sprintf("model-%.8x.locked", sha256.Sum256(plain))), l); err != nil {
		return err
	}
	outdir.Warn("%s held write-ups that this fit lacks, so they and the answers about them are locked until a fit has them again", path)
	return replayed.Save(path)
}

// unlock restores the model at path to a new backup, if the fit has the write-ups that open it.
func unlock(folder *outdir.Folder, path string, fit *scriptmodel.Result) error {
	var l lockedModel
	_, _ = lockedFormat().Load(path, &l) // A file that does not open stays as it is.
	plain, err := l.cipher(secretsOf(fit.Corpus())).Open(nil, nil, l.Model, nil)
	if err != nil {
		return nil //nolint:nilerr // The write-ups are still missing.
	}
	backup, err := folder.NewBackup()
	if err == nil {
		err = os.WriteFile(filepath.Join(backup, ModelFile), plain, 0o600)
	}
	if err != nil {
		return err
	}
	outdir.Warn("this fit has the write-ups that open %s: to make that model's edits again, run edit with --replay %s", path, backup)
	return os.Remove(path)
}
