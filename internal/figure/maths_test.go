package figure_test

import (
	"image"
	"strings"
	"testing"

	"errorscape/internal/figure/figuretest"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
)

func TestEveryTextOfAnAuthorTakesMathematics(t *testing.T) {
	t.Parallel()
	s := figuretest.WithOnePath(fixture.Scene(t, "1-1-1"))
	s.Title = `Title $\xi$`
	s.Picture.Caption = `Caption $\psi$`
	s.Picture.Labels = []scene.Label{{Text: `$\chi$`, At: []float64{0, 0}}}
	s.Surface.X.Label = `$\zeta_1$`
	s.Surface.Y.Label = `A long name for the axis of $\kappa$`
	s.Surface.Z.Label = `$\Omega$`
	for _, panel := range []string{scene.PanelNone, scene.PanelCycle, scene.PanelDescent, scene.PanelSection} {
		s.Picture.Panel = panel
		f := figuretest.New(t, s)
		texts := f.Texts(f.Opening(image.Pt(1280, 720)))
		for _, symbol := range []string{"ξ", "ψ", "χ", "ζ", "κ", "Ω"} {
			if count(texts, symbol) == 0 {
				t.Errorf("with panel %s, %s is not set", panel, symbol)
			}
		}
		if all := strings.Join(texts, " "); strings.ContainsAny(all, `$\`) {
			t.Errorf("with panel %s, there is markup in %s", panel, all)
		}
	}
}
