package endtoend_test

import (
	"slices"
	"strings"
	"testing"

	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
)

// likeACard has Mesa give another name, so that the program takes the paths for a graphics card, and print any GL
// error.
func likeACard() []string {
	return []string{"LIBGL_ALWAYS_SOFTWARE=1", "force_gl_renderer=Imitated GPU", "MESA_DEBUG=1"}
}

// mesasNotice begins the line that Mesa prints of that name, for each context.
const mesasNotice = "ATTENTION: default value of option force_gl_renderer"

// runsCleanly fails if the driver reports an error, or a shader's heights were wrong.
func (s shell) runsCleanly(line string) {
	s.t.Helper()
	_, said, status := s.try(line)
	if status != 0 || strings.Contains(said, "GL_") || strings.Contains(said, "float64") {
		s.t.Fatalf("errorscape %s: status %d: %s", line, status, said)
	}
}

func TestACardDrawsWhatASoftwareRendererDoes(t *testing.T) {
	t.Parallel()
	software, card := newShell(t).withModels(), newShell(t, likeACard()...).withModels()
	if info := card.run("info"); !strings.Contains(info, "Imitated GPU") {
		t.Fatalf("Mesa imitates nothing:\n%s", info)
	}
	for name, flags := range map[string]string{
		"a still":          "--panel cycle",
		"a moving surface": "xor --step 40 --theme dark",
		"basins":           "two-wells --basins --view top",
		"holes":            "--formula 'sqrt(4-x^2-y^2)+log(x+1)' --x -3:3 --y -3:3",
		"a model":          digitsModel + "--grid 65",
	} {
		flags += " --size 960x540"
		card.runsCleanly("render -o card.png " + flags)
		got, want := card.picture("card.png"), software.render(flags)
		mean, most := fixture.Apart(fixture.Reduced(got, 2), fixture.Reduced(want, 2), 0.999)
		if mean > 0.3 || most > 16 {
			t.Errorf("%s: they are %.2f levels apart, and in places %.0f", name, mean, most)
		}
	}
}

// A picture of more than 4096×2304 pixels is drawn in tiles.
func TestACardsTilesJoinWithNoSeam(t *testing.T) {
	t.Parallel()
	card := newShell(t, likeACard()...)
	const flags = "--size 4480x2520"
	card.runsCleanly("render -o card.png " + flags)
	// A seam would run through 600 squares or more, and this forgives 7.
	got, want := card.picture("card.png"), newShell(t).render(flags)
	mean, most := fixture.Apart(fixture.Reduced(got, 4), fixture.Reduced(want, 4), 0.99999)
	if mean > 0.3 || most > 16 {
		t.Errorf("they are %.2f levels apart, and in places %.0f", mean, most)
	}
}

func TestACardGivesAModelToAShaderWithOrWithoutComputeShaders(t *testing.T) {
	t.Parallel()
	const flags = digitsModel + "--grid 129 "
	want := newShell(t).withModels().heights(flags + "--backend cpu")
	drivers := map[string][]string{"compute": likeACard(), "fragment": append(likeMacOS(), likeACard()...)}
	for backend, env := range drivers {
		card := newShell(t, env...).withModels()
		card.runsCleanly("grid -o auto.csv " + flags)
		got := column(t, card.read("auto.csv"), 2)
		reference.Relative(t, backend, got, want, 1e-4)
		// A shader rounds in its own way.
		if slices.Equal(got, want) {
			t.Errorf("auto takes the CPU, and not %s", backend)
		}
	}
}
