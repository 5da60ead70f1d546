package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"errorscape/internal/scene"
)

func TestEveryFlagDeclaresItsEffect(t *testing.T) {
	root := rootCommand(openDesktop, false)
	offered := map[string]bool{}
	for _, cmd := range append(root.Commands(), root) {
		cmd.Flags().VisitAll(func(defined *pflag.Flag) {
			offered[defined.Name] = true
			f, declared := defined.Value.(flagValue)
			if !declared || f.does == "" {
				t.Errorf("--%s of %s does not say what it does", defined.Name, cmd.Name())
			}
			if strings.Contains(defined.Usage, "repeatable") && !f.repeatable {
				t.Errorf("--%s of %s is said to be repeatable, and is not", defined.Name, cmd.Name())
			}
		})
	}
	entries := map[string]int{}
	for _, f := range sourceFlags(newOverrides(&arguments{}, scene.InRender), &drawingFlags{}, scene.InWindow) {
		entries[f.name]++
		if entries[f.name] > 1 || !offered[f.name] || f.in == 0 {
			t.Errorf("--%s has %d entries; offered by a command: %v", f.name, entries[f.name], offered[f.name])
		}
	}
	for _, setting := range scene.Settings() {
		if !offered[setting.Flag] {
			t.Errorf("no command offers --%s", setting.Flag)
		}
	}
}

func TestACommandOffersOnlyTheFlagsThatActInIt(t *testing.T) {
	cmd := &cobra.Command{}
	newCall(cmd, scene.InCycle).define(flag{name: "of-grid", in: scene.InGrid}, flag{name: "own"})
	if cmd.Flags().Lookup("of-grid") != nil {
		t.Error("cycle offers a flag that acts only in grid")
	}
	if cmd.Flags().Lookup("own") == nil {
		t.Error("cycle lacks its own flag")
	}
}
