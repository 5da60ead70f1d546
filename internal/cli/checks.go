package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"errorscape/internal/figure"
	"errorscape/internal/loaded"
	"errorscape/internal/plot"
	"errorscape/internal/scene"
)

// checkPlaces refuses flags that point outside the plot.
func checkPlaces(f *figure.Figure, o *options) error {
	s, box := &f.Scene, &f.Terrain.Box
	check := func(flag string, at []float64) error {
		if o.given(flag) && len(at) == 2 && !box.Covers(plot.Point{X: at[0], Y: at[1]}) {
			return fmt.Errorf("--%s: %v,%v is outside the plot, which has x from %v to %v and y from %v to %v", flag, at[0], at[1], box.X.Lo, box.X.Hi, box.Y.Lo, box.Y.Hi)
		}
		return nil
	}
	err := check("look-at", s.Camera.Target)
	for _, label := range s.Picture.Labels {
		err = cmp.Or(err, check("label", label.At))
	}
	return err
}

// checkArrows refuses --arrows in a still whose ball has come to rest, which only its run can tell.
func (r *rendering) checkArrows(f *figure.Figure, o *options) error {
	picture, still := f.Scene.Picture, r.extension() == ".png" && !r.numbered()
	if !o.given("arrows") || !picture.HasArrows() || picture.Panel == scene.PanelDescent || !still {
		return nil
	}
	frame := f.Opening(r.size)
	fate := f.Terrain.Fate(f.Landscape.Paths[frame.Selected], frame.Step)
	if !fate.AtRest() {
		return nil
	}
	const form = "--arrows is for a ball that moves, and at step %v it has stopped (%s); choose an earlier --step"
	return fmt.Errorf(form, frame.Step, fate)
}

func noteUnusedActivation(cmd *cobra.Command, s loaded.Scene, o *options) {
	if o.given("activation") && s.HasModel() && len(s.Files.Model.Layers) == 1 {
		cmd.PrintErrln("The model has one layer, so --activation is not used; --last-activation follows the last.")
	}
}

func complain(cmd *cobra.Command, complaint func() (note string, found bool)) {
	if note, found := complaint(); found {
		cmd.PrintErrln(clearLine(cmd) + note)
	}
}
