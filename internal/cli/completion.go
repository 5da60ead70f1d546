package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"errorscape/assets"
	"errorscape/internal/draw/theme"
	"errorscape/internal/files/store"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
	"errorscape/nn"
)

// beLenient lets flags be typed in any letter case, and with underscores as a scene's keys have them.
func beLenient(root *cobra.Command) {
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(strings.ToLower(name), "_", "-"))
	})
	cobra.EnableCaseInsensitive = true
	cobra.MousetrapHelpText = "" // or Windows would refuse a double-click
}

func flagChoices() map[string][]string {
	choices := map[string][]string{
		"theme": {scene.ThemeLight, scene.ThemeDark}, "colours": theme.MapNames(), "scale": {scene.ScaleLinear, scene.ScaleLog}, "height": {scene.HeightLoss, scene.HeightError},
		"panel": {scene.PanelNone, scene.PanelCycle, scene.PanelDerivation, scene.PanelDescent}, "hide": scene.Parts(), "show": scene.Parts(), "view": {"top"},
		"backend": {string(heights.Auto), string(heights.Compute), string(heights.Fragment), string(heights.CPU)}, "optimizer": {scene.AllOptimizers},
		"format": {"text", "json", "markdown", "latex"}, "each": {eachLesson, eachTour}, "size": {"1280x720", "1920x1080", "3840x2160"},
	}
	for _, o := range nn.Optimizers() {
		choices["optimizer"] = append(choices["optimizer"], scene.NameOf(o))
	}
	for _, activation := range nn.Activations() {
		choices["activation"] = append(choices["activation"], activation.Name)
	}
	for _, loss := range nn.Losses() {
		choices["loss"] = append(choices["loss"], loss.Name)
	}
	choices["last-activation"] = choices["activation"]
	return choices
}

// offer completes a word to some names, or if none fits, to a file's.
func offer(names ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(name, typed) }), cobra.ShellCompDirectiveDefault
	}
}

// complete teaches the shell a command's SOURCE and its flags' values.
func complete(cmd *cobra.Command) {
	cmd.ValidArgsFunction = offer(append(assets.SceneNames(), store.LastName)...)
	choices, files := flagChoices(), map[string][]string{"data": {"iris"}, "directions": {scene.DirectionsRandom, scene.DirectionsPCA}}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		completion := cobra.FixedCompletions(choices[flag.Name], cobra.ShellCompDirectiveNoFileComp)
		if form, _ := pflag.UnquoteUsage(flag); strings.Contains(form, "FILE") {
			completion = offer(files[flag.Name]...)
		}
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, completion) // which is there, and has none yet
	})
}
