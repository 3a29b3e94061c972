package scriptmodel

import "github.com/scriptmodel/toolkit/scriptmodel/internal/fitting"

// Save writes the result to one versioned, checksummed file, atomically. The
// file holds the corpus, the settings, the script and the state of the chains.
func (r *Result) Save(path string) error { return r.fit().Save(path, r.cfg) }

// Save writes a checkpoint, atomically. It estimates no script, and so is much
// quicker than saving a [Result] of a large corpus: [Load] does that work.
func (s *Sampler) Save(path string) error { return s.fit.Save(path, s.cfg.Until(s.Sweeps())) }

// Load reads a result or a checkpoint that this or an earlier version saved.
func Load(path string) (*Result, error) {
	var cfg Config
	r, err := fitting.Load(path, &cfg, func() (_ fitting.Settings, sweeps int, err error) {
		if cfg.Chains != 0 { // Another system's labels have no settings.
			err = cfg.Validate()
		}
		return cfg.settings(), cfg.Iterations, err
	})
	return newResult(r, cfg), err
}
