package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"errorscape/internal/scene"
)

// flag declares one flag: its help, parsing, completion and effect. Those of [scene.Settings] are made by
// [settingFlag], and the others stand beside the fields that they fill.
type flag struct {
	name, shorthand string
	// form is the placeholder for the argument. A switch has none. One with FILE in it completes to files too.
	form, help string
	// preset is the default that help shows, if any.
	preset     string
	repeatable bool
	// actsWhenOff marks a switch that is on unless it is given, so that its needs hold either way.
	actsWhenOff bool
	choices     []string
	parse       func(text string) error

	// in, does and needs are as in [scene.Effect]. A flag that only one command defines leaves in empty.
	in    scene.Commands
	does  string
	needs []need
}

// withEffect gives the flag an effect that it shares with some settings.
func (f flag) withEffect(effect scene.Effect) flag {
	f.in, f.does = effect.In, effect.Does
	for _, name := range effect.Needs {
		f.needs = append(f.needs, needNamed(name))
	}
	return f
}

// settingFlag only checks its argument, since the scene has yet to be read when flags are parsed.
func settingFlag(setting scene.Setting, command scene.Commands) flag {
	return flag{
		name:       setting.Flag,
		form:       setting.Form(),
		help:       cmp.Or(setting.HelpIn[command], setting.Help),
		repeatable: setting.Repeatable(),
		choices:    setting.Choices(),
		parse:      func(text string) error { return setting.Set(&scene.Scene{}, text) },
	}.withEffect(setting.Effect)
}

func parseSwitch(on *bool) func(string) error {
	return func(text string) (err error) {
		*on, err = strconv.ParseBool(text)
		return err
	}
}

func parseText(into *string) func(string) error {
	return func(text string) error {
		*into = text
		return nil
	}
}

func parseWholeNumber(into *int, low, high int) func(string) error {
	return func(text string) (err error) {
		*into, err = scene.ParseWholeNumber(text, low, high)
		return err
	}
}

// arguments records the flags of a command line, in the order in which they were typed.
type arguments struct{ typed []argument }

type argument struct{ flag, text string }

// has reports whether a flag was given.
func (a *arguments) has(flag string) bool { return a.texts(flag) != nil }

// texts returns what was typed after each use of a flag.
func (a *arguments) texts(flag string) []string {
	var texts []string
	for _, argument := range a.typed {
		if argument.flag == flag {
			texts = append(texts, argument.text)
		}
	}
	return texts
}

// flagValue adapts a flag to pflag.
type flagValue struct {
	flag
	given *arguments
}

func (v flagValue) String() string { return v.preset }
func (v flagValue) Type() string   { return cmp.Or(v.form, "bool") }

func (v flagValue) Set(text string) error {
	v.given.typed = append(v.given.typed, argument{flag: v.name, text: text})
	return v.parse(text)
}

// spelling is the flag as the manual writes it.
func (f flag) spelling() string {
	if f.shorthand != "" {
		return "-" + f.shorthand
	}
	return "--" + f.name
}

// define adds a flag to a command. Help lists flags in the order of their definition.
func define(cmd *cobra.Command, given *arguments, f flag) {
	cmd.Flags().SortFlags = false
	defined := cmd.Flags().VarPF(flagValue{flag: f, given: given}, f.name, f.shorthand, f.help)
	if f.form == "" {
		defined.NoOptDefVal = "true"
	}
	completion := cobra.FixedCompletions(f.choices, cobra.ShellCompDirectiveNoFileComp)
	if strings.Contains(f.form, "FILE") {
		completion = namesOrFiles(f.choices)
	}
	_ = cmd.RegisterFlagCompletionFunc(f.name, completion) // which fails only for a name that is defined twice
}

// namesOrFiles completes a word to some names, or if none fits, to a file's.
func namesOrFiles(names []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		differs := func(name string) bool { return !strings.HasPrefix(name, typed) }
		return slices.DeleteFunc(slices.Clone(names), differs), cobra.ShellCompDirectiveDefault
	}
}

// givenFlags lists a command's flags that were typed, in the order of their definition.
func givenFlags(cmd *cobra.Command) []flagValue {
	var given []flagValue
	cmd.Flags().VisitAll(func(defined *pflag.Flag) {
		if value, ours := defined.Value.(flagValue); ours && defined.Changed {
			given = append(given, value)
		}
	})
	return given
}

// refuseRepeats runs after parsing and not during it, because cobra parses twice to complete a word.
func refuseRepeats(cmd *cobra.Command, _ []string) error {
	for _, f := range givenFlags(cmd) {
		if texts := f.given.texts(f.name); len(texts) > 1 && !f.repeatable {
			const form = "%s is given more than once (%.60q and %.60q), and does not add up; keep one"
			return scene.Invalid(fmt.Errorf(form, f.spelling(), texts[0], texts[1]))
		}
	}
	return nil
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

// actsElsewhere returns nil if no command has the flag.
func actsElsewhere(cmd *cobra.Command, unknown *pflag.NotExistError) error {
	var found flag
	var places []string
	for _, other := range append([]*cobra.Command{cmd.Root()}, cmd.Root().Commands()...) {
		defined := other.Flags().Lookup(unknown.GetSpecifiedName())
		if shorthands := unknown.GetSpecifiedShortnames(); shorthands != "" {
			defined = other.Flags().ShorthandLookup(shorthands[:1])
		}
		if defined == nil {
			continue
		}
		if value, ours := defined.Value.(flagValue); ours {
			found = value.flag
			places = append(places, placeName(other))
		}
	}
	if places == nil {
		return nil
	}
	if found.name == "steps" && cmd.Name() == "cycle" {
		found.does += " (a handout's is --cycles)"
	}
	const form = "%s does nothing in %s: it %s, and acts in %s"
	return fmt.Errorf(form, found.spelling(), placeName(cmd), found.does, scene.Listed(places, "and"))
}

func placeName(cmd *cobra.Command) string {
	if !cmd.HasParent() {
		return "the window"
	}
	return cmd.Name()
}

// blaming puts the name of a flag before an error, if there is one.
func blaming(flag string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", flag, err)
}
