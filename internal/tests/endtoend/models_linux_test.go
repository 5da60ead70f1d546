package endtoend_test

import (
	"image"
	"strings"
	"testing"

	"errorscape/internal/tests/fixture"
)

// Places in the 1280×720 window, with the drawer open on its Model page.
const (
	clickErrorRate = "mousemove 365 560 click 1"
	clickRandom    = "mousemove 275 592 click 1"
	clickPlaneBox  = "mousemove 500 592 click 1"
)

func (d desktop) openModel(flags string) app {
	d.t.Helper()
	a := d.open(flags)
	for message := range a.messages {
		if strings.HasPrefix(message, "At the centre") {
			break
		}
	}
	return a
}

func TestAModelsWindowRefinesToThePictureThatRenderMakes(t *testing.T) {
	for _, backend := range []string{"auto", "fragment"} {
		d := newDesktop(t)
		d.withModels()
		flags := digitsModel + "--grid 65 --backend " + backend
		a := d.openModel(flags + " --present")
		a.do("key F11" + away)
		a.becomes(flags)
		a.quit()
	}
}

func TestChoosingAModelsPlaneAndHeightAndSavingIt(t *testing.T) {
	d := newDesktop(t)
	d.withModels()
	const flags = irisRun + "--grid 33 --panel none "
	a := d.openModel(flags)
	a.do("key period period c")
	a.do(clickTimelineStart + " key period period " + clickErrorRate + " sleep 0.3 " + clickRandom + away)
	a.shows("two choices", flags+"--step 2 --height error --directions random")
	a.do(clickPlaneBox)
	a.types("W1[1,3]:b2[2]")
	a.do("key Return" + away)
	a.shows("two parameters", flags+"--step 2 --height error --plane W1[1,3]:b2[2]")

	saved := a.saves("key ctrl+s")
	before := a.rest()
	a.write(saved, strings.Replace(a.read(saved), "tanh", "relu", 1))
	a.await("another surface", func() bool { return fixture.Changed(before, a.screen(), image.Rect(300, 50, 1100, 450)) > 5000 })
	edited := strings.Replace(flags, "--activation tanh", "--activation relu", 1)
	a.shows("an edit of the file", edited+"--step 2 --height error --plane W1[1,3]:b2[2]")
	a.quit()
}

func TestNamedRunsSurviveTheWindowsScreenshotAndItsSavedScene(t *testing.T) {
	d := newDesktop(t)
	d.withSamples("runs")
	a := d.openModel("--grid 9 --step 3" + onDigits + "--model " + d.expanded("sgd/*") + d.expanded("adam/epoch?.*"))
	picture, saved := a.saves("key p"), a.saves("key ctrl+s")
	a.quit()
	a.rendersAgain(picture)
	a.write("adam/epoch2.safetensors", a.read("adam/epoch4.safetensors"))
	a.refuses("descend "+picture, 2, "epoch2.safetensors is not the file")
	for _, source := range []string{saved, "last"} {
		if got := a.runsOf(source); got != "sgd:7 adam:5" {
			t.Errorf("%s has the runs %s", source, got)
		}
	}
}

func TestALongTrainingCanBeQuit(t *testing.T) {
	d := newDesktop(t)
	d.withModels()
	a := d.open("--data digits/data.csv --hidden 200,200 --steps 1000000")
	<-a.messages
	<-a.messages
	a.quit()
}

func TestAScreenshotIsOfTheFilesAsTheyWereRead(t *testing.T) {
	d := newDesktop(t)
	d.withModels()
	a := d.openModel(irisRun + "--grid 9 --step 3")
	a.write("run/epoch12.safetensors", a.read("run/epoch0.safetensors"))
	if names := a.sceneIn(a.saves("key p")).Model.Runs[0].Weights; len(names) != 12 {
		t.Errorf("the picture has %q", names)
	}
	a.write("run/epoch5.safetensors", a.read("run/epoch0.safetensors"))
	a.xdotool("key p")
	a.says("Not saved: run/epoch5.safetensors has changed")
	a.quit()
}

func TestAnEditThatTrainsForLongCanBeTakenBack(t *testing.T) {
	d := newDesktop(t)
	d.withModels()
	const short = "format = 1\n[model]\ndata = 'digits/data.csv'\n[surface]\ngrid = [9, 9]\n[training]\nsteps = 2"
	d.write("digits.toml", short)
	a := d.openModel("digits.toml")
	before := a.rest()
	a.write("digits.toml", short+"00000")
	a.await("a note of the training", func() bool { return fixture.Changed(before, a.screen(), image.Rect(300, 620, 500, 670)) > 1000 })
	a.write("digits.toml", short)
	if a.rest(); a.sceneIn(a.saves("key p")).Training.Steps != 2 {
		t.Error("the window has kept the long run")
	}
	a.quit()
}
