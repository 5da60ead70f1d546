package render

import (
	"testing"

	"errorscape/shaders"
)

// Mesa takes GLSL ES in a desktop context, and is as strict about it as a browser.
func TestEveryDrawingShaderIsValidGLSLES(t *testing.T) {
	newTestRenderer(t)
	programs := []shaders.Program{
		shaders.Line(), shaders.PlainLine(), shaders.Ball(), shaders.List(), shaders.Edge(), shaders.Wall(),
		shaders.PlainWall(), shaders.Outline(), shaders.Surface(shaders.Features{Discards: true, Distant: true}),
	}
	for _, inked := range []bool{false, true} {
		for _, chosen := range []bool{false, true} {
			programs = append(programs, shaders.Surface(shaders.Features{
				Tinted: chosen, Hatched: true, Log: true, Chosen: chosen, Cut: true, Interpolates: true,
				Discards: true, Close: true, Inked: inked,
			}))
		}
	}
	for _, source := range programs {
		p := link(source.Versioned(true))
		if err := p.check(); err != nil {
			t.Error(err)
		}
		p.release()
	}
}
