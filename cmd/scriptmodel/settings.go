package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/scriptmodel/toolkit/scriptmodel"
)

// A settingValue is kept as typed until the preset is known.
type settingValue string

func (v *settingValue) String() string { return string(*v) }
func (v *settingValue) Type() string   { return "VALUE" }

func (v *settingValue) Set(text string) error {
	*v = settingValue(text)
	return nil
}

// registerSettings adds --preset and a flag for every setting of the model.
func registerSettings(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.String("preset", "default", "start from the settings of `NAME`: default or thesis")
	complete(cmd, "preset", "default", "thesis")
	for _, setting := range scriptmodel.Settings() {
		if setting.Bool {
			flags.Bool(setting.Name, false, setting.Help+presetValues(setting.Name))
		} else {
			flags.Var(new(settingValue), setting.Name, setting.Help+presetValues(setting.Name))
		}
	}
	complete(cmd, "moves", scriptmodel.BlockedMoves, scriptmodel.ThesisMoves)
	complete(cmd, "prior-update", scriptmodel.EllipticalUpdate, scriptmodel.ComponentUpdate)
}

func presetValues(name string) string {
	usual, thesis := scriptmodel.Default().Get(name), scriptmodel.Thesis().Get(name)
	if usual == thesis {
		return fmt.Sprintf(" (default %s)", usual)
	}
	return fmt.Sprintf(" (default %s; thesis %s)", usual, thesis)
}

// settings returns the preset, changed by the flags that were given.
func settings(cmd *cobra.Command) (scriptmodel.Config, error) {
	cfg, err := scriptmodel.Preset(cmd.Flag("preset").Value.String())
	if err != nil {
		return cfg, err
	}
	for _, setting := range scriptmodel.Settings() {
		if flag := cmd.Flag(setting.Name); flag.Changed {
			if cfg, err = cfg.With(setting.Name, flag.Value.String()); err != nil {
				return cfg, err
			}
		}
	}
	return cfg, cfg.Validate()
}

// unsetSettings names those that no flag gives. A preset chooses the model.
func unsetSettings(cmd *cobra.Command) (names []string) {
	for _, setting := range scriptmodel.Settings() {
		if !cmd.Flag(setting.Name).Changed && (setting.Name != "extended" || !cmd.Flag("preset").Changed) {
			names = append(names, setting.Name)
		}
	}
	return names
}
