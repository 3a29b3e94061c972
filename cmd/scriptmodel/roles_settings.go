package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/scriptmodel/toolkit/scriptmodel/roles"
)

// rolesSettings are --preset and a flag for each field of roles.Config.
type rolesSettings struct {
	flags  *pflag.FlagSet
	preset string
	cfg    roles.Config
}

func (s *rolesSettings) register(cmd *cobra.Command) {
	s.cfg = roles.Default()
	c := &s.cfg
	s.flags = pflag.NewFlagSet("settings", pflag.ContinueOnError)
	s.flags.SortFlags = false
	s.flags.StringVar(&s.preset, "preset", "default", "start from the settings of `NAME`: default, tuned or slides")
	s.flags.StringVar((*string)(&c.Model), "model", string(c.Model), "`NAME`: coupled or factored, or the baseline unmerged, rules or syntf")
	s.flags.StringVar((*string)(&c.Keys), "keys", string(c.Keys), "the `KIND` of syntactic signature: plain, refined or deep")
	s.flags.StringVar((*string)(&c.Fillers), "fillers", string(c.Fillers), "the `KIND` of evidence that a word gives: lemma, class or noun")
	s.flags.BoolVar(&c.FindArguments, "find-arguments", c.FindArguments, "find the arguments by rule even where the files mark them")
	s.flags.Float64Var(&c.Alpha, "alpha", c.Alpha, "the weight of a new role; 0 for 1% of the number of arguments")
	s.flags.Float64Var(&c.Beta, "beta", c.Beta, "how closely a role's fillers follow those of the corpus")
	s.flags.Float64Var(&c.Stop, "stop", c.Stop, "the pseudo-count of a role ending within a clause")
	s.flags.Float64Var(&c.Go, "go", c.Go, "the pseudo-count of a role recurring within a clause")
	s.flags.BoolVar(&c.Uniform, "uniform", c.Uniform, "have each role present half the time, and its keys equally likely")
	s.flags.BoolVar(&c.Links, "links", c.Links, "search the dd-CRP's links, in place of the heuristic")
	s.flags.Float64Var(&c.Power, "power", c.Power, "the power to which the heuristic raises similarities")
	s.flags.IntVar(&c.Iterations, "iterations", c.Iterations, "how often the coupled model re-estimates its graph")
	s.flags.IntVar(&c.Workers, "workers", c.Workers, "how many verbs are searched at once; 0 for one on each core")
	cmd.Flags().AddFlagSet(s.flags)
	complete(cmd, "preset", "default", "tuned", "slides")
	complete(cmd, "model", roles.Coupled, roles.Factored, roles.Unmerged, roles.Rules, roles.SyntF)
	complete(cmd, "keys", roles.PlainKeys, roles.RefinedKeys, roles.DeepKeys)
	complete(cmd, "fillers", roles.LemmaFillers, roles.ClassFillers, roles.NounFillers)
}

// given returns the settings' flags that are on the command line.
func (s *rolesSettings) given() []*pflag.Flag {
	var given []*pflag.Flag
	s.flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			given = append(given, flag)
		}
	})
	return given
}

// config returns the preset, changed by the flags that were given.
func (s *rolesSettings) config() (roles.Config, error) {
	preset, err := roles.Preset(s.preset)
	if err != nil {
		return preset, err
	}
	typed := map[pflag.Value]string{}
	for _, flag := range s.given() {
		typed[flag.Value] = flag.Value.String()
	}
	s.cfg = preset
	for value, text := range typed {
		if err := value.Set(text); err != nil {
			return s.cfg, err
		}
	}
	return s.cfg, s.cfg.Validate()
}
