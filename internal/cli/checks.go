package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"errorscape/internal/figure"
	"errorscape/internal/landscape"
	"errorscape/internal/scene"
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

func noteMissingLetters(cmd *cobra.Command, s scene.Scene, painter *figure.Painter) {
	texts := []string{s.Title, s.Surface.X.Label, s.Surface.Y.Label, s.Surface.Z.Label}
	if g := s.Files.Grid; g != nil {
		texts = append(texts, g.Names[:]...)
	} else if s.HasModel() {
		texts = append(texts, s.DataName())
	}
	for _, stop := range append([]scene.Stop{s.Stop()}, s.Tour...) {
		texts = append(texts, stop.Caption)
		for _, label := range stop.Labels {
			texts = append(texts, label.Text)
		}
	}
	if missing := painter.Canvas.Lacks(strings.Join(texts, "")); missing != nil {
		cmd.PrintErrf("The fonts lack %q, so those are drawn as \ufffd.\n", string(missing))
	}
}

func reportMismatch(cmd *cobra.Command, mismatch func() (note string, found bool)) {
	if note, found := mismatch(); found {
		cmd.PrintErrln(clearLine(cmd) + note)
	}
}
