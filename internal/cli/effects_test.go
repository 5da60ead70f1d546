package cli

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestEveryFlagDeclaresItsEffect(t *testing.T) {
	root, offered := rootCommand(), map[string]bool{}
	for _, cmd := range append(root.Commands(), root) {
		for _, flag := range allFlags(cmd) {
			offered[flag.Name] = true
			if _, isDeclared := flag.Value.(*declared); !isDeclared {
				t.Errorf("--%s of %s needs a row in effects.go, to say where it acts", flag.Name, cmd.Name())
			}
			if strings.Contains(flag.Usage, "repeatable") && !addsUp(flag.Name) {
				t.Errorf("--%s of %s is said to be repeatable, and addsUp lacks it", flag.Name, cmd.Name())
			}
		}
	}
	rows := map[string]int{}
	for _, e := range effects() {
		for name := range strings.FieldsSeq(e.flags) {
			rows[name]++
			if rows[name] > 1 || !offered[name] {
				t.Errorf("--%s has %d rows; offered by a command: %v", name, rows[name], offered[name])
			}
		}
	}
}

func TestADeclarationCoversOnlyTheFlagsDefinedUnderIt(t *testing.T) {
	cmd := &cobra.Command{}
	cmd.Flags().Bool("forgotten", false, "")
	flags{cmd}.declare(effect{in: inGrid}, func(f flags) { f.Flags().Bool("covered", false, "") })
	keepActing(cmd, inCycle)
	if cmd.Flags().Lookup("covered") != nil {
		t.Error("cycle offers a flag that acts only in grid")
	}
	if _, isDeclared := cmd.Flags().Lookup("forgotten").Value.(*declared); isDeclared {
		t.Error("a flag from outside the declaration has its effect")
	}
}
