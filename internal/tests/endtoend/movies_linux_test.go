package endtoend_test

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"errorscape/internal/loaded"
	"errorscape/internal/tests/fixture"
)

// tool runs ffmpeg or ffprobe.
func (s shell) tool(line string) string {
	s.t.Helper()
	words := strings.Fields(line)
	cmd := exec.CommandContext(s.t.Context(), words[0], append([]string{"-v", "error"}, words[1:]...)...)
	cmd.Dir = s.folder
	output, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("%s: %v: %s", line, err, output)
	}
	return string(output)
}

func (s shell) probe(name string, wants ...string) {
	s.t.Helper()
	facts := s.tool("ffprobe -count_frames -show_streams " + name)
	for _, want := range wants {
		if !strings.Contains(facts, "\n"+want+"\n") {
			s.t.Errorf("ffprobe does not say %s of %s:\n%s", want, name, facts)
		}
	}
}

// peak runs a command, and returns the most megabytes that it or its ffmpeg held.
func (s shell) peak(line string) int64 {
	s.t.Helper()
	// A child's peak counts from that of the process that forked it, so a small one does.
	cmd := s.command(line)
	runUnder(cmd, "/usr/bin/time", "-f", "%M", "-o", "peak")
	if output, err := cmd.CombinedOutput(); err != nil {
		s.t.Fatalf("%s: %v: %s", line, err, output)
	}
	kilobytes, err := strconv.ParseInt(strings.TrimSpace(s.read("peak")), 10, 64)
	if err != nil {
		s.t.Fatal(err)
	}
	return kilobytes >> 10
}

func TestAn8KStillIsTheFullHDOneAndFitsInAGigabyte(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	s.run("render -o small.png --panel cycle --lesson-step 12 --caption 'The same at any size'")
	if peak := s.peak("render small.png -o large.png --size 7680x4320"); peak > 1000 {
		t.Errorf("it took %d MB", peak)
	}
	// Squares of four pixels forgive only a glyph's rounding to whole ones.
	small, large := fixture.Reduced(s.picture("small.png"), 4), fixture.Reduced(s.picture("large.png"), 16)
	mean, most := fixture.Apart(small, large, 0.99)
	if mean > 1 || most > 20 {
		t.Errorf("they are %.2f levels apart, and one value in a hundred more than %.0f", mean, most)
	}
}

func TestAnMP4IsWhatPlayersExpectAndHasTheStillsColours(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	_, said, status := s.try("render -o -odd:name.mp4 --size 959x539 --seconds 1.5 --fps 24")
	if status != 0 || !strings.Contains(said, "960x540") || strings.Contains(said, "\r") {
		t.Fatalf("status %d: %q", status, said)
	}
	s.probe("file:-odd:name.mp4", "codec_name=h264", "pix_fmt=yuv420p", "width=960", "height=540",
		"nb_read_frames=36", "duration=1.500000", "r_frame_rate=24/1",
		"color_space=bt709", "color_primaries=bt709", "color_transfer=iec61966-2-1", "color_range=tv")
	if file := s.read("-odd:name.mp4"); strings.Index(file, "moov") > strings.Index(file, "mdat") {
		t.Error("the index comes after the frames")
	}
	s.tool("ffmpeg -i file:-odd:name.mp4 -sws_flags accurate_rnd+full_chroma_int frame-%d.png")
	for frame, flags := range map[string]string{"frame-1.png": "--step 0", "frame-36.png": ""} {
		// The matrix of BT.601 in place of BT.709 would put the green plateaus some 20 levels off.
		still := s.render("--size 960x540 " + flags)
		mean, most := fixture.Apart(fixture.Reduced(s.picture(frame), 6), fixture.Reduced(still, 6), 0.995)
		if mean > 0.7 || most > 5 {
			t.Errorf("%s is %.2f levels from the still, and in places %.1f", frame, mean, most)
		}
	}
}

func TestAGIFNeedsNoOtherProgramAndAnMP4SaysSoFirst(t *testing.T) {
	t.Parallel()
	s := newShell(t, "PATH="+t.TempDir())
	newShell(t, append(oldOpenGL(), "PATH="+t.TempDir())...).refuses("render -o a.mp4", 1, "apt install ffmpeg")
	s.run("render two-wells -o race.gif --panel descent --seconds 1 --fps 15")
	s.probe("race.gif", "codec_name=gif", "width=960", "nb_read_frames=15")
	s.tool("ffmpeg -i race.gif -fps_mode passthrough frame-%d.png")
	still := s.render("two-wells --panel descent --size 960x540")
	mean, most := fixture.Apart(fixture.Reduced(s.picture("frame-15.png"), 4), fixture.Reduced(still, 4), 0.995)
	if mean > 0.4 || most > 5 {
		t.Errorf("the last frame is %.2f levels from the still, and in places %.1f", mean, most)
	}
}

func TestEachKindOfMovieShowsWhatItShould(t *testing.T) {
	t.Parallel()
	frames := func(flags string) (scenes []loaded.Scene) {
		s := newShell(t)
		s.run("render -o %03d.png --size 320x180 " + flags)
		names := s.files()
		for _, name := range names {
			scenes = append(scenes, s.sceneIn(name))
		}
		s.rendersAgain(names[len(names)/6])
		return scenes
	}
	orbit := frames("--orbit --seconds 1 --fps 8")
	for i, frame := range orbit {
		want := math.Mod(198+45*float64(i), 360)
		if len(orbit) != 8 || math.Abs(frame.Camera.Azimuth-want) > 1e-3 || *frame.Picture.Step != 500 {
			t.Errorf("frame %d of %d of the orbit has %+v at step %v", i, len(orbit), frame.Camera, *frame.Picture.Step)
		}
	}
	var steps []float64
	for _, frame := range frames("xor --orbit --descent --seconds 2 --fps 6") {
		steps = append(steps, *frame.Picture.Step)
	}
	if !slices.IsSorted(steps) || steps[0] != 0 || steps[11] != 400 || len(slices.Compact(steps)) < 10 {
		t.Errorf("the descent's steps are %v", steps)
	}
	for i, frame := range frames("4-2-1 --lesson --lesson-cycle 4 --seconds 27 --fps 1") {
		if frame.Lesson.Step != i || frame.Lesson.Cycle != 4 {
			t.Errorf("frame %d of the lesson has %+v", i, frame.Lesson)
		}
	}
	var captions, want []string
	tour := frames("--tour --fps 1")
	for _, frame := range tour {
		captions = append(captions, frame.Picture.Caption)
	}
	stops := fixture.Scene(t, "1-1-1").Tour
	for _, stop := range stops {
		want = append(want, stop.Caption)
	}
	flying := tour[8].Camera.Zoom
	if len(tour) != 60 || !slices.Equal(slices.Compact(captions), want) || flying < 1.1 || flying > 0.99*stops[1].Zoom {
		t.Errorf("the tour has %d frames, a zoom of %v on its way to the saddle, and the captions %q", len(tour),
			flying, captions)
	}
}

func TestALongMovieTakesNoMoreMemoryThanAShortOne(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"a.mp4", "a.gif"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newShell(t)
			line := "render --size 640x360 --fps 15 -o " + name + " --seconds "
			// The long one's frames would take 830 MB.
			if short, long := s.peak(line+"6"), s.peak(line+"60"); long > short+short/5 {
				t.Errorf("%s takes %d MB for 6 seconds, and %d MB for 60", name, short, long)
			}
		})
	}
}

func TestAFailedRenderLeavesTheOldFileAndNothingElse(t *testing.T) {
	t.Parallel()
	withFFmpeg := func(script string) func(*exec.Cmd) {
		return func(cmd *exec.Cmd) {
			cmd.Env = append(cmd.Env, pathWithFFmpeg(t, `case "$*" in *-encoders) exec "$real" "$@"; esac
				echo half > "$output"
				`+script))
		}
	}
	// A limit on a file's size fails a write as a full disk does.
	cramped := func(cmd *exec.Cmd) { runUnder(cmd, "/bin/sh", "-c", `trap '' XFSZ; ulimit -f 8; exec "$@"`, "sh") }
	const long = " --size 320x180 --seconds 3000"
	for _, c := range []struct {
		flags, old, want string
		hinder           func(*exec.Cmd)
	}{
		{"-o a.png", "a.png", "cannot write a.png: file too large", cramped},
		{"-o a.gif" + long, "a.gif", "cannot write a.gif: file too large", cramped},
		{"-o a%d.png" + long, "a0.png", "file too large", cramped},
		{"-o a.mp4 --size 320x180 --seconds 1", "a.mp4", "ffmpeg failed", cramped},
		{
			"-o a.mp4" + long, "a.mp4", "ffmpeg failed: signal: killed",
			withFFmpeg("head -c 500000 >/dev/null; kill -9 $$"),
		},
		{"-o a.mp4" + long, "a.mp4", "ffmpeg stopped before the last frame", withFFmpeg("exit 0")},
		{
			"-o a.mp4 --size 64x64 --seconds 1", "a.mp4", "No space left",
			withFFmpeg("cat >/dev/null; echo No space left >&2"),
		},
		{
			"-o a.mp4 --size 64x64 --seconds 1", "a.mp4", "ffmpeg failed: its file is incomplete",
			withFFmpeg(`"$real" "$@"; truncate -s -1 "$output"`),
		},
		{
			"-o a.mp4 --size 64x64 --seconds 1", "a.mp4", "ffmpeg failed: Error writing trailer of a.mp4\n",
			withFFmpeg(`"$real" "$@"
				printf 'ld.so: a warning\n[error] Error writing trailer of file:%s\n' "$output" >&2`),
		},
		{"-o a.mp4" + long, "a.mp4", "stopped; nothing was saved", nil},
		{"-o a.gif" + long, "a.gif", "stopped; nothing was saved", nil},
		{"-o a%d.png" + long, "a0.png", "stopped; nothing was saved", nil},
		{"-o a.png --size 16384x16384", "a.png", "stopped; nothing was saved", nil},
	} {
		s := newShell(t)
		s.write(c.old, "old")
		var said strings.Builder
		cmd := s.command("render " + c.flags)
		cmd.Stderr = &said
		if c.hinder != nil {
			c.hinder(cmd)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		if c.hinder == nil {
			s.waitFor("a partial file", func() bool {
				partial, _ := filepath.Glob(filepath.Join(s.folder, ".errorscape-*", "*"))
				return partial != nil
			})
			_ = cmd.Process.Signal(os.Interrupt) // its message shows that it came
		}
		_ = cmd.Wait()
		if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(said.String(), c.want) || len(s.files()) != 1 ||
			s.read(c.old) != "old" {
			t.Errorf("%s: %v, saying %q and leaving %v; want %q", c.flags, cmd.ProcessState, said.String(), s.files(),
				c.want)
		}
	}
}

func TestATerminalShowsProgress(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	cmd := s.command("render -o a.gif --size 160x90 --seconds 1")
	cmd.Path = "/usr/bin/script"
	cmd.Args = []string{"script", "-qec", strings.Join(cmd.Args, " "), "/dev/null"}
	said, err := cmd.Output()
	if err != nil || !regexp.MustCompile(`\ra.gif +\d+% \|.*\rSaved a.gif`).Match(said) {
		t.Errorf("%v: %q", err, said)
	}
}

func TestAKilledRunsFolderIsClearedAndALiveOnesIsNot(t *testing.T) {
	t.Parallel()
	s := newShell(t)
	partial := func() []string {
		paths, _ := filepath.Glob(filepath.Join(s.folder, ".errorscape-*", "*.gif")) // the pattern is right
		return paths
	}
	slow := s.command("render -o long.gif --size 160x90 --seconds 3000")
	if err := slow.Start(); err != nil {
		t.Fatal(err)
	}
	s.waitFor("a partial file", func() bool { return partial() != nil })
	s.run("descend -o first.csv")
	if partial() == nil {
		t.Error("a live run's folder has gone")
	}
	if err := slow.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	_ = slow.Wait() // it was killed
	s.run("descend -o second.csv")
	if left := s.files(); !slices.Equal(left, []string{"first.csv", "second.csv"}) {
		t.Errorf("the folder has %v", left)
	}
}
