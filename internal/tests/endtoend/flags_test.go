package endtoend_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"errorscape/internal/tests/reference"
)

// result is what a line makes: a picture's pixels, without the scene inside it, or else all that it writes.
func (s shell) result(line string) (made, said string, status int) {
	s.t.Helper()
	made, said, status = s.try(line)
	switch {
	case status != 0:
	case strings.HasPrefix(line, "render"):
		made = fmt.Sprint(s.picture("out.png"))
	case strings.HasPrefix(line, "grid"):
		made = s.read("out.csv")
	default:
		made += said
	}
	return made, said, status
}

func TestAFlagChangesTheOutputOrIsRefused(t *testing.T) {
	t.Parallel()
	const picture = "render -o out.png --size 160x90 "
	// No value here is the one in force in any of the calls.
	const ofNumbers = "--set W1[1,1]=0.3|--set rate=0.037|--plane W1[1,1]:b2[1]|--start 0.5,0.7|--lr 0.037|" +
		"--optimizer adagrad|--steps 3|--seed 5|--weight-decay 0.3|--step 2|--lesson-cycle 3|--path 2|--hold-back" +
		"|--schedule cosine|--warmup 4|--noise 0.2|--shuffle=false"
	const ofPictures = "|--view 10,20|--colours magma|--title T|--x-label u|--hide legend|--field|--lesson-step 3" +
		"|--follow|--chain b1[1]|--unit a1[1]|--gradient-bars"
	for _, call := range []string{
		"cycle", "cycle xor --format json", "descend xor", "descend bowl", "descend " + irisRun,
		"grid -o out.csv --grid 5", "grid -o out.csv --grid 5 xor", "grid -o out.csv --grid 5 bowl",
		"grid -o out.csv --grid 5 " + irisModel, "grid -o out.csv iris/slice.csv",
		picture + "--grid 9", picture + "--panel-only", picture + "bowl --panel-only",
	} {
		t.Run(call, func(t *testing.T) {
			t.Parallel()
			s := newShell(t).withModels()
			plain, said, status := s.result(call)
			if status != 0 {
				t.Fatal(said)
			}
			for flag := range strings.SplitSeq(ofNumbers+ofPictures, "|") {
				made, said, status := s.result(call + " " + flag)
				refused := status == 2 && strings.Count(said, "\n") == 1
				if acted := status == 0 && made != plain; !acted && !refused {
					t.Errorf("%s: status %d, and no change: %s", flag, status, said)
				}
			}
		})
	}
}

func TestAnIdleFlagIsRefusedWithItsReason(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	before := s.files()
	const still, frames = "render -o a.png ", "render -o a%d.png "
	for _, c := range [][2]string{
		{"grid -o a.csv --theme dark", "--theme does nothing in grid: it changes how the picture looks, " +
			"and acts in the window, bench and render"},
		{"descend --VIEW top", "--view does nothing in descend"},
		{"-o a.png", "-o does nothing in the window"},
		{"--fps 3", "acts in render"},
		{"bench --tour", "acts in the window and render"},
		{"list --data iris", "--data does nothing in list"},
		{"new 2-2-1 --lr 3", "--lr does nothing in new"},
		{"cycle --seed 3", "--seed does nothing in cycle"},
		{"new 2-1 --activation relu", "use --last-activation"},
		{"new 2-2-1 --loss cross-entropy", "an output for each class"},
		{"new 2-2-1 --loss binary-cross-entropy --last-activation tanh", "needs a sigmoid"},
		{"new 20-2-1 --seed 1", "leave out --seed"},
		{"cycle --paper letter", "a handout on pages"},
		{"cycle --format pdf", "add -o handout.pdf"},
		{"cycle --steps 3", "--cycles"},
		{"cycle --start 1,1 --start 2,2", "--start makes several paths"},
		{"cycle --lr 1 --lr 2", "--lr makes several paths"},
		{"cycle --optimizer all", "--optimizer makes several paths"},
		{"cycle --panel descent", "cycle or derivation"},
		{"cycle --format json --digits 3", "JSON keeps every digit"},
		{"cycle -o a.json --hold-back", "JSON is all answers"},
		{"cycle -o a.tex --format json", "change one"},
		{"descend xor --seed 3", "--batch"},
		{"descend --data iris --hidden 0 --activation relu", "no hidden one"},
		{"descend --seed 1 " + irisRun, "--directions random"},
		{"grid -o a.csv xor --lr 3", "add --step"},
		{"grid -o a.csv iris/slice.csv --backend fragment", "stored grid"},
		{"bowl --hold-back", "the surface is a formula"},
		{"--tour --zoom 2", "leave out --zoom"},
		{still + "--hold-back", "add --panel cycle"},
		{still + "--fps 3", "--fps is for a movie"},
		{still + "--levels 1 --hide contours", "--hide leaves them out"},
		{still + "lasso --levels 1", "add --penalty-contours=false"},
		{still + "--levels 7,-1", "at 7 or −1, since the heights run from 0.25 to 1.25"},
		{still + "--levels 1,,2", "heights with commas between them"},
		{still + "--levels 1,0.5,1", "1 is there twice"},
		{still + "--levels " + strings.Repeat("1,", 64) + "1", "at most 64 levels"},
		{still + "--view top --lens 2", "perspective"},
		{still + "--basins --colours magma", "basins have colours of their own"},
		{still + "--follow --view top", "leave out --view"},
		{still + "--follow --look-at 1,1", "leave out --look-at"},
		{still + "--follow --lens 2", "use zoom"},
		{still + "--follow --zoom 50", "a zoom from 0.25 to 4"},
		{still + "--follow " + irisModel, "there are no paths"},
		{frames + "--follow --orbit", "each move the camera"},
		{frames + "--follow --tour", "leave out --follow"},
		{still + "bowl --lesson-step 2", "--lesson-step is for a lesson"},
		{still + "bowl --size 64x64 --start 0,0 --arrows", "earlier --step"},
		{frames + "--step 3", "these frames go through the steps"},
		{frames + "--each lesson --lesson-step 3", "these frames go through the lesson"},
	} {
		s.refuses(c[0], 2, c[1])
	}
	if !slices.Equal(s.files(), before) {
		t.Errorf("left behind: %v", s.files())
	}
}

func TestNoFlagSilentlyReplacesAnother(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const still = "render -o a.png "
	for _, c := range [][2]string{
		{still + "-o b.png", `-o is given more than once ("a.png" and "b.png")`},
		{"script convert_h5 -o a.py --output b.py", "-o is given more than once"},
		{still + "--field --field=false", "--field is given more than once"},
		{"descend --weight-decay 1 --WEIGHT_DECAY 2", "--weight-decay is given more than once"},
		{"descend --data iris --hidden 3 --hidden 4", "--hidden is given more than once"},
		{"--present --present=false", "--present is given more than once"},
		{"cycle --set Romance=1 --set X1[2]=2", "x1[2] is given twice"},
		{"cycle 1-1-1 --set w1=1 --set W1[1,1]=2", "W1[1,1] is given twice"},
		{"descend --formula a*x --set a=1 --set A=2", "A is given twice"},
		{"descend --set rate=1 --set RATE=2", "rate is given twice"},
		{"descend --set rate=1 --lr 2", "each give the rate"},
		{"descend --set w1=1 --start 2,2", "W1[1,1] and --start"},
		{still + "--show axes --hide walls,axes", "--hide axes and --show axes"},
		{still + "--title T --hide title", "whether there is a title"},
		{still + "--title '' --show title", "whether there is a title"},
		{still + "xor --step 9 --lesson-cycle 3", "different steps"},
		{still + "xor --steps 9 --lesson-cycle 30", "before --lesson-cycle"},
	} {
		s.refuses(c[0], 2, c[1])
	}
}

func TestAFlagThatActsOnlyWithAnotherIsTakenWithIt(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	const grid = "grid -o out.csv --grid 5 "
	for _, c := range [][2]string{
		{grid + "xor --step 4", "--lr 3"},
		{grid + "xor --step 4 --batch 1", "--seed 3"},
		{grid + "xor --plane b1[1]:b2[1]", "--lr 30"},
		{grid + irisModel, "--seed 3"},
		{"cycle --start 1,1", "--plane b1[1]:b2[1]"},
		{"descend --data iris --hidden 0 --steps 2 --loss mse", "--last-activation sigmoid"},
		{"render -o out.png --size 160x90 --grid 9 --panel descent", "--path 2"},
		{"render -o out.png --size 160x90 --grid 9 --follow", "--path 2"},
		{"render -o out.png --size 160x90 --grid 9 --follow", "--zoom 2"},
		{"render -o out.png --size 160x90 --grid 9 --follow --hide paths", "--step 9"},
		{"render -o out.png --size 160x90 --grid 9 --lesson-step 1", "--hold-back"},
	} {
		plain, _, _ := s.result(c[0])
		made, said, status := s.result(c[0] + " " + c[1])
		if status != 0 || made == plain || plain == "" {
			t.Errorf("%s adds nothing to %s: %s", c[1], c[0], said)
		}
	}
	if s.run("cycle --optimizer gd --batch 0 --hold-back=false --panel cycle") != s.run("cycle") {
		t.Error("flags that restate the scene change the handout")
	}
}

func TestAModelOfOneLayerSaysThatItHasNoUseForAnActivation(t *testing.T) {
	t.Parallel()
	s := newShell(t).withSamples("models")
	const line = "grid -o g.npz --grid 3 --data two.csv --model scaled.npz --standardise --activation relu"
	s.says(line, "--activation is not used")
}

func TestHelpAndCompletionOfferOnlyACommandsOwnFlags(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, line := range []string{"cycle --help", "__complete cycle --digits 3 --"} {
		if text := s.run(line); strings.Contains(text, "--theme") || !strings.Contains(text, "--hold-back") {
			t.Errorf("%s gives:\n%s", line, text)
		}
	}
}

func TestThereIsAPathForEachStartOptimizerAndRate(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	const line = "descend --formula x^2+y^2 --steps 1 --start 1,0 --start 4,0 --optimizer gd --optimizer adagrad "
	paths, said, _ := s.try(line + "--lr 0.1 --lr 0.25")
	// One step takes gd from x to x − rate·2x, and Adagrad to x − rate.
	want := []float64{1, 0.8, 1, 0.5, 1, 0.9, 1, 0.75, 4, 3.2, 4, 2, 4, 3.9, 4, 3.75}
	reference.Close(t, "x", column(t, paths, 3), want, 1e-9)
	if !strings.Contains(said, "Path 1 (GD at rate 0.1)") || !strings.Contains(said, "Path 8 (Adagrad at rate 0.25)") {
		t.Errorf("the notes are %q", said)
	}
	s.refuses("descend "+strings.Repeat("--lr 1 ", 34), 2, "at most 100 paths")
	s.refuses("descend --steps 1000000 --lr 1 --lr 2 --lr 3 --lr 4", 2, "12 paths of 1000000 steps")
}

func TestSeveralRatesSurviveInAPictureAndGiveWayToOthers(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run("render -o rates.png --size 320x180 --steps 5 --start 4,2 --optimizer adam --lr 0.1 --lr 0.3 --lr 1")
	s.rendersAgain("rates.png")
	for flags, want := range map[string]string{"": "0.1 0.3 1", "--lr 2 --lr 3": "2 3"} {
		_, said, _ := s.try("descend rates.png " + flags)
		var rates []string
		for _, match := range regexp.MustCompile(`Adam at rate ([\d.]+)`).FindAllStringSubmatch(said, -1) {
			rates = append(rates, match[1])
		}
		if strings.Join(rates, " ") != want {
			t.Errorf("with %q the notes are %q, want the rates %s", flags, said, want)
		}
	}
}

func TestOnlyTheFlagHoldsAHandoutsAnswersBack(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	answers := s.run("cycle")
	s.run("render 4-2-1 -o held.png --size 64x64 --panel cycle --hold-back --embed all")
	if s.run("cycle held.png") != answers || strings.Contains(answers, "___") {
		t.Error("the scene's hold_back changes its handout")
	}
	if text := s.run("cycle --hold-back"); !strings.Contains(text, "ΔL = ______") {
		t.Errorf("the question sheet is:\n%s", text)
	}
}

func TestWhatIsPrintedCanBeSaved(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	for _, c := range [][3]string{
		{"script convert_h5", "a.py", ""}, {"new 2-2-1", "a.toml", ""}, {"descend --steps 3", "a.csv", ""},
		{"cycle", "a.txt", ""}, {"cycle", "a.TEX", " --format latex"},
		{"cycle", "a.md", " --format markdown"}, {"cycle", "a.json", " --format json"},
	} {
		for range 2 {
			printed := s.run(c[0] + " -o " + c[1])
			if printed != "" || s.read(c[1]) != s.run(c[0]+c[2]) {
				t.Errorf("%s -o %s prints %.50q, and saves %.50q", c[0], c[1], printed, s.read(c[1]))
			}
		}
	}
}

func TestSavingLosesNoFileOfTheUsers(t *testing.T) {
	t.Parallel()
	s := newShell(t).withModels()
	s.write("mine.toml", s.run("new 2-2-1")+"# mine\n")
	s.write("mine.py", "# mine\n")
	s.write("scene.txt", s.read("mine.toml"))
	s.write("old.tex", "older")
	for _, c := range [][3]string{
		{"new 2-2-1", "mine.toml", "your edits"},
		{"script convert_h5", "mine.py", "your edits"},
		{"cycle scene.txt", "scene.txt", "reads that file"},
		{"cycle mine.toml", "mine.toml", ".txt, .json, .md, .tex or .pdf"},
		{"descend --data iris/data.csv", "iris/data.csv", "reads that file"},
		{"descend iris/slice.csv", "iris/slice.csv", "reads that file"},
		{"cycle --cycles 1000000", "old.tex", "at most"},
	} {
		before := s.read(c[1])
		s.refuses(c[0]+" -o ./"+c[1], 2, c[2])
		if s.read(c[1]) != before {
			t.Errorf("%s has replaced %s", c[0], c[1])
		}
	}
}
