package loaded_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"errorscape/assets"
	"errorscape/internal/loaded"
	"errorscape/internal/loaded/edit"
	"errorscape/internal/scene"
	"errorscape/internal/tests/fixture"
	"errorscape/internal/tests/reference"
	"errorscape/nn"
)

func rewritten(t *testing.T, s loaded.Scene, earlier string) (loaded.Scene, string) {
	t.Helper()
	text, err := s.TextOver([]byte(earlier))
	if err != nil {
		t.Fatal(err)
	}
	again, err := loaded.Parse(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return again, string(text)
}

// meaning is a scene with each path's descent worked out, whichever table gave its settings.
type meaning struct {
	loaded.Scene
	descents []nn.Descent
	starts   [][]float64
	rates    map[string]float64
}

func meaningOf(s loaded.Scene) string {
	m := meaning{Scene: s, rates: map[string]float64{}}
	for _, path := range s.Paths {
		m.descents = append(m.descents, s.DescentOf(path))
		m.starts = append(m.starts, s.StartOf(path))
	}
	for _, o := range nn.Optimizers() {
		m.rates[o.String()] = s.DescentOf(scene.Path{}.Using(o)).Rate
	}
	m.Training.Tuning = scene.Tuning{}
	m.Training.Rates = nil
	m.Scene = edit.ChangePath(m.Scene, scene.EveryPath, func(p *scene.Path) { p.Tuning = scene.Tuning{} })
	whole, _ := json.Marshal(m.Scene.Scene) // which follows pointers
	plain := strings.NewReplacer("[]", "null", "{}", "null").Replace(string(whole))
	return fmt.Sprint(plain, m.descents, m.starts, m.rates)
}

// editedAtRandom makes the edits that the window can.
func editedAtRandom(s loaded.Scene, random *rand.Rand) loaded.Scene {
	s = s.WithDefaults()
	for range 6 {
		path := random.IntN(max(len(s.Paths), 1))
		optimizer := nn.Optimizers()[random.IntN(len(nn.Optimizers()))]
		hyperparameter := scene.Hyperparameters()[random.IntN(10)]
		switch random.IntN(7) {
		case 0:
			s = edit.ChangePath(s, path, func(p *scene.Path) { *p = p.Using(optimizer) })
		case 1:
			s, _ = edit.Tune(s, path, hyperparameter, random.Float64())
		case 2:
			s, _ = edit.Tune(s, scene.EveryPath, hyperparameter, random.Float64())
		case 3:
			start := []float64{random.NormFloat64(), 1e-9 * random.NormFloat64()}
			s.Paths = append(slices.Clip(s.Paths), scene.Path{Start: start, Hidden: true})
		case 4:
			s.Paths = s.Paths[min(1, len(s.Paths)):]
		case 5:
			s = edit.Race(s, edit.Starts(s)[:min(1, len(s.Paths))], nn.Optimizers())
		default:
			s.Picture = s.Picture.Showing(scene.Parts()[path%8], false)
			s.Picture.Step = new(0.0)
			s.Picture.Arrows = new(false)
			s.Picture.Caption = `it's "#1" \ 100%`
			s.Camera = s.Camera.OfWholePlot()
			s.Camera.Aim = scene.Aim{Target: []float64{0, 1, 0.5}, Zoom: 2}
			s.Tour = append([]scene.Stop{s.Stop()}, s.Tour...)
		}
	}
	return s
}

func TestAWrittenSceneMeansTheSameAndKeepsEveryComment(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 5))
	texts := []string{reference.MinimalScene(), "format = 1\ncamera.azimuth = 3\ntitle = \"\"\"No # comment\"\"\"\n" +
		"[training]\noptimizer = 'all'\nrate = 0.25\nmomentum = 0.5\n[surface]\nformula = '''\nx^2 +\ny^2'''"}
	for _, name := range assets.SceneNames() {
		text, _ := assets.Scene(name)
		texts = append(texts, string(text))
	}
	template, _ := scene.Template("2-3-1")
	for _, plain := range append(texts, template) {
		var commented strings.Builder
		var comments []string
		for line := range strings.SplitSeq(plain, "\n") {
			if !strings.HasSuffix(line, "'''") && !strings.HasSuffix(line, "+") {
				number := len(comments)
				comments = append(comments, fmt.Sprintf("# after %d.", number), fmt.Sprintf("# below %d.", number))
				line += " " + strings.Join(comments[len(comments)-2:], []string{"\n", "\n\n"}[random.IntN(2)])
			}
			commented.WriteString(line + "\n")
		}
		for round := range 8 {
			s := parse(t, commented.String())
			if round > 0 {
				s = editedAtRandom(s, random)
			}
			for _, earlier := range []string{"", commented.String()} {
				again, text := rewritten(t, s, earlier)
				if got, want := meaningOf(again), meaningOf(s); got != want {
					t.Fatalf("written as\n%s\nit means\n%s\nand not\n%s", text, got, want)
				}
				for _, comment := range comments {
					if earlier != "" && strings.Count(text, comment) != 1 {
						t.Fatalf("%q is not there once in\n%s", comment, text)
					}
				}
				if _, twice := rewritten(t, again, text); strings.Count(twice, "#") != strings.Count(text, "#") {
					t.Fatalf("saved again,\n%s\nbecomes\n%s", text, twice)
				}
			}
		}
	}
}

func TestCommentsStayWithWhatTheyAreAbout(t *testing.T) {
	t.Parallel()
	const before = `# Lecture 3
format = 1

[[network.layer]]
weights = [
  [1, 2], # the only unit
]
activation = "sigmoid"

[[network.pattern]]
input = [1, 1]
target = [1]

[training]
rate = 2 # bold
steps = 10

# from the left
[[path]]
start = [-1, 0]

# from the right
[[path]]
start = [1, 0] # slow
`
	s := parse(t, before)
	s.Paths = s.Paths[1:]
	s.Training.Rate = new(0.25)
	_, text := rewritten(t, s, strings.ReplaceAll(before, "\n", "\r\n"))
	for _, want := range []string{
		"# Lecture 3\nformat = 1\n", "weights = [\n  [1, 2], # the only unit\n]\nactivation = \"sigmoid\"\n",
		"rate = 0.25 # bold\n", "# from the left\n# [[path]]\n", "# from the right\n[[path]]\nstart = [1, 0] # slow\n",
	} {
		if !strings.Contains(text, strings.ReplaceAll(want, "\n", "\r\n")) {
			t.Errorf("there is no %q in\n%s", want, text)
		}
	}
}

func TestOnlyTheTablesThatChangeAreWrittenAgain(t *testing.T) {
	t.Parallel()
	const listed = `format = 1

[[network.layer]]
weights = [[0, 3]]
activation = "sigmoid"

[network]
pattern = [
  { input = [0, 0], target = [0] },
  # { input = [2, 2], target = [1] },
  { input = [1, 1], target = [1] },
]
`
	texts := []string{listed}
	for _, name := range assets.SceneNames() {
		text, _ := assets.Scene(name)
		texts = append(texts, string(text))
	}
	for _, text := range texts {
		if _, got := rewritten(t, parse(t, text).WithDefaults(), text); got != text {
			t.Errorf("with no edit,\n%s\nbecomes\n%s", text, got)
		}
	}
	_, got := rewritten(t, fixture.Set(t, parse(t, listed), map[string]float64{"W1[1,1]": 0.5}), listed)
	_, list, _ := strings.Cut(listed, "[network]")
	if !strings.Contains(got, list) || !strings.Contains(got, "[[0.5, 3.0]]") {
		t.Errorf("with another weight it becomes\n%s", got)
	}
}

func TestStopsKeepToTheirPathsWhenOneIsRemoved(t *testing.T) {
	t.Parallel()
	s := parse(t, "format = 1\npath = [{}, {}, {}]\ntour = [{ path = 1 }, { path = 2 }, { path = 3 }]\n"+
		"[surface]\nformula = 'x'")
	s = edit.RemovePath(s, 1)
	if got := []int{s.Tour[0].Path, s.Tour[1].Path, s.Tour[2].Path}; !slices.Equal(got, []int{1, 0, 2}) {
		t.Errorf("they have the paths %v", got)
	}
}

func TestMistakesInPicturesAndToursAreNamed(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ more, want string }{
		{"[picture]\nsize = [16385, 9]", "line 5: picture.size: expected a width and a height, each from 1 to 16384"},
		{"[picture]\nhide = ['legends']", "line 5: picture.hide: expected one of title,"},
		{"[picture]\nstep = 501", "line 5: picture.step: the paths have the steps 0 to 500"},
		{"[picture]\npath = 2", "picture.path: the scene has 1 path"},
		{"[picture]\npanel_only = true", "the panel alone needs one"},
		{"[picture]\ntext_size = 12", "a factor from 0.6 to 1.6"},
		{"[camera]\nzoom = -1", "line 5: camera.zoom"},
		{"[camera]\nlook_at = [nan, 1]", "line 5: camera.look_at"},
		{"[[tour]]\n[[tour]]\nelevation = 100", "line 6: tour 2: elevation: expected 0 to 90"},
		{"[[tour]]\nlesson_step = 2", "a lesson needs a network"},
		{"[[tour]]\ncapton = 'a'", `did you mean "caption"?`},
		{"[[tour]]\nseconds = -1", "line 5: tour 1: seconds"},
		{"[[tour]]\nlabels = [{ text = 'a', at = [1, 2, 3] }]", "line 5: tour 1: labels 1: at: expected 2 numbers"},
	} {
		_, err := loaded.Parse([]byte("format = 1\n[surface]\nformula = 'x'\n" + c.more))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gives %v, want %q", c.more, err, c.want)
		}
	}
}
