package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"errorscape/internal/scene"
)

// declared is the value of a flag whose effect is known. It also keeps what was typed.
type declared struct {
	pflag.Value
	effect effect
	typed  []string
}

func (d *declared) Set(text string) error {
	d.typed = append(d.typed, text)
	return d.Value.Set(text)
}

// declare gives an effect to the flags that add defines. A row of [effects] comes before it.
func (f flags) declare(e effect, add func(flags)) {
	before, rows := allFlags(f.Command), effectsByFlag()
	add(f)
	for _, flag := range allFlags(f.Command) {
		if _, hasRow := rows[flag.Name]; !hasRow && !slices.Contains(before, flag) {
			flag.Value = &declared{Value: flag.Value, effect: e}
		}
	}
}

func effectsByFlag() map[string]effect {
	rows := map[string]effect{}
	for _, e := range effects() {
		for flag := range strings.FieldsSeq(e.flags) {
			rows[flag] = e
		}
	}
	return rows
}

// allFlags is in the order of their definition.
func allFlags(cmd *cobra.Command) (all []*pflag.Flag) {
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { all = append(all, flag) })
	return all
}

// keepActing takes from a command the flags that cannot act in it. Call it once they are all defined.
func keepActing(cmd *cobra.Command, which commands) {
	defined, rows := allFlags(cmd), effectsByFlag()
	cmd.ResetFlags()
	cmd.Flags().SortFlags = false
	for _, flag := range defined {
		if e, hasRow := rows[flag.Name]; hasRow {
			flag.Value = &declared{Value: flag.Value, effect: e}
		}
		if d, isDeclared := flag.Value.(*declared); !isDeclared || d.effect.in&which != 0 {
			cmd.Flags().AddFlag(flag)
		}
	}
}

// spelling is a flag as the manual writes it.
func spelling(flag *pflag.Flag) string {
	if flag.Shorthand != "" {
		return "-" + flag.Shorthand
	}
	return "--" + flag.Name
}

// refuseRepeats runs after parsing and not during it, because cobra parses twice to complete a word.
func refuseRepeats(cmd *cobra.Command, _ []string) error {
	for _, flag := range allFlags(cmd) {
		d, isDeclared := flag.Value.(*declared)
		if isDeclared && len(d.typed) > 1 && !addsUp(flag.Name) {
			const form = "%s is given more than once (%.60q and %.60q), and does not add up; keep one"
			return scene.Invalid(fmt.Errorf(form, spelling(flag), d.typed[0], d.typed[1]))
		}
	}
	return nil
}

// refuseIdle refuses the first flag that would change nothing in an outcome.
func refuseIdle(cmd *cobra.Command, out outcome) error {
	for _, flag := range allFlags(cmd) {
		d, isDeclared := flag.Value.(*declared)
		if !isDeclared || !flag.Changed || isSwitchedOff(flag, d.typed[0]) {
			continue
		}
		out.flag = flag.Name
		if reason := out.unmet(d.effect.needs); reason != "" {
			return fmt.Errorf("%s %s", spelling(flag), reason)
		}
	}
	return nil
}

// isSwitchedOff is true of --field=false, which holds even where there could be no field.
func isSwitchedOff(flag *pflag.Flag, typed string) bool {
	on, err := strconv.ParseBool(typed)
	return flag.NoOptDefVal != "" && err == nil && !on
}

// explainFlagError says where a flag acts, if it is another command's.
func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, isUnknown := errors.AsType[*pflag.NotExistError](err); isUnknown {
		if elsewhere := actsElsewhere(cmd, unknown); elsewhere != nil {
			return scene.Invalid(elsewhere)
		}
	}
	return scene.Invalid(fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath()))
}

// actsElsewhere is nil if no command has the flag.
func actsElsewhere(cmd *cobra.Command, unknown *pflag.NotExistError) error {
	var typed, does string
	var places []string
	for _, other := range append([]*cobra.Command{cmd.Root()}, cmd.Root().Commands()...) {
		flag := other.Flags().Lookup(unknown.GetSpecifiedName())
		if shorthands := unknown.GetSpecifiedShortnames(); shorthands != "" {
			flag = other.Flags().ShorthandLookup(shorthands[:1])
		}
		if flag == nil {
			continue
		}
		if d, isDeclared := flag.Value.(*declared); isDeclared {
			typed, does = spelling(flag), d.effect.does
			places = append(places, placeName(other))
		}
	}
	if places == nil {
		return nil
	}
	if typed == "--steps" && cmd.Name() == "cycle" {
		does += " (a handout's is --cycles)"
	}
	const form = "%s does nothing in %s: it %s, and acts in %s"
	return fmt.Errorf(form, typed, placeName(cmd), does, listed(places, "and"))
}

func placeName(cmd *cobra.Command) string {
	if !cmd.HasParent() {
		return "the window"
	}
	return cmd.Name()
}

// listed joins words as in "a, b or c".
func listed(words []string, conjunction string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
