package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/perceptron/model"
)

// reportAssumptions says how a scene's files were read.
func reportAssumptions(cmd *cobra.Command, s loaded.Scene) {
	if g := s.Files.Grid; g != nil && len(g.Notes) > 0 {
		cmd.PrintErrf("%s: %s.\n", filepath.Base(s.Surface.File), strings.Join(g.Notes, "; "))
	}
	m := s.Files.Model
	if m == nil {
		return
	}
	cmd.PrintErrf("%s: %s.\n", s.DataName(), m.Assumed)
	network := s.Shape() + " network"
	if len(m.Layers) > 1 {
		network += " with " + m.Network.Layers[0].Activation.Name
	}
	if len(s.Files.Runs) == 0 {
		cmd.PrintErrf("Training a %s from seed %d, for %s.\n", network, s.Seed(), model.Count(s.Training.Steps, "step"))
		return
	}
	var layers []string
	for _, layer := range m.Layers {
		layers = append(layers, strconv.Quote(layer.WeightName()))
	}
	network += ", of " + strings.Join(layers, ", ")
	if m.Layout != "" {
		network += " (" + m.Layout + ")"
	}
	short := s.WithoutFolders().Model
	if len(short.Runs) == 0 {
		short.Runs = []scene.Run{{Weights: short.Weights}}
	}
	if len(short.Runs) == 1 {
		cmd.PrintErrf("%s: a %s.\n", describeCheckpoints(short.Runs[0]), network)
		return
	}
	for _, run := range short.Runs {
		cmd.PrintErrf("Run %s: %s.\n", run.Name, describeCheckpoints(run))
	}
	cmd.PrintErrf("%d runs of a %s.\n", len(short.Runs), network)
}

func describeCheckpoints(run scene.Run) string {
	names := slices.Clone(run.Weights)
	for i := range names {
		names[i] = strings.TrimPrefix(names[i], run.Name+"/")
	}
	if len(names) == 1 {
		return names[0]
	}
	return fmt.Sprintf("%d checkpoints, from %s to %s", len(names), names[0], names[len(names)-1])
}
