package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"errorscape/internal/figure"
	"errorscape/internal/landscape"
)

// checkPlaces refuses flags that point outside the plot.
func checkPlaces(f *figure.Figure, o *options) error {
	s, box := &f.Scene, &f.Terrain.Box
	check := func(flag string, at []float64) error {
		if o.given(flag) && len(at) == 2 && !box.Covers(landscape.Point{X: at[0], Y: at[1]}) {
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

func complain(cmd *cobra.Command, complaint func() (note string, found bool)) {
	if note, found := complaint(); found {
		cmd.PrintErrln(clearLine(cmd) + note)
	}
}
