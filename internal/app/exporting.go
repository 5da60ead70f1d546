package app

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/canvas"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
	"errorscape/internal/source/heights"
)

// ChildFlag is the hidden flag with which the window runs render. The scene then goes to its standard input, up to
// a zero byte, and the end of that input cancels the work. Each line of its standard output is the share that is done.
const ChildFlag = "for-window"

// exporting is the pictures and movies on their way. Each is made by errorscape render in a process of its
// own, so the window never waits for one, and each is exactly what that command makes of its scene.
type exporting struct {
	choices
	running int
	// screenshots are made one after another, and beside any export.
	screenshots background
	// cancel is nil unless an export is under way, and done is its share that is.
	cancel   context.CancelFunc
	stopping bool
	done     float64
	// card is where its progress was last drawn.
	card canvas.Rect
}

func (e *exporting) stop() {
	if e.cancel != nil {
		e.cancel()
		e.stopping = true
	}
}

// job is one run of errorscape render.
type job struct {
	scene loaded.Scene
	// name is the output's, to which a folder of its own is given if it is numbered.
	name     string
	numbered bool
	flags    []string
}

func (a *app) newJob(s loaded.Scene, ending string, size image.Point, flags ...string) job {
	if backend := a.refining.backend; backend != heights.Auto {
		flags = append(flags, "--backend="+string(backend))
	}
	if a.fontPath != "" {
		flags = append(flags, "--font="+a.fontPath)
	}
	name := atomicfile.NamePrefix + time.Now().Format("20060102-150405") + ending
	return job{scene: s, name: name, flags: append(flags, fmt.Sprintf("--size=%dx%d", size.X, size.Y))}
}

// run returns what there is to say of the result.
func (j job) run(ctx context.Context, progress func(done float64)) string {
	said, err := j.try(ctx, progress)
	switch {
	case err == nil:
		return said
	case ctx.Err() != nil:
		return "Cancelled; nothing was saved"
	}
	return "Not saved: " + cmp.Or(strings.TrimPrefix(said, "errorscape: "), err.Error())
}

func (j job) try(ctx context.Context, progress func(done float64)) (said string, err error) {
	program, programErr := os.Executable()
	path, pathErr := filepath.Abs(j.name)
	text, textErr := j.scene.Pinned().Text()
	if err := cmp.Or(programErr, pathErr, textErr); err != nil {
		return "", err
	}
	if j.numbered {
		folder, err := atomicfile.Claim(path, func(path string) error { return os.Mkdir(path, 0o777) })
		if err != nil {
			return "", atomicfile.CannotWrite(path, err)
		}
		defer func() { _ = os.Remove(folder) }() // which works only if it is still empty
		path = filepath.Join(folder, "%04d.png")
	}
	var messages strings.Builder
	child := exec.CommandContext(ctx, program, append([]string{"render", "--" + ChildFlag, "--output=" + path}, j.flags...)...)
	input, inputErr := child.StdinPipe()
	output, outputErr := child.StdoutPipe()
	if err := cmp.Or(inputErr, outputErr); err != nil {
		return "", err
	}
	child.Stderr, child.Cancel = &messages, input.Close // on which it tidies up
	if err := startPolitely(child); err != nil {
		return "", err
	}
	_, _ = input.Write(append(text, 0)) // Wait says more
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if done, err := strconv.ParseFloat(lines.Text(), 64); err == nil {
			progress(done)
		}
	}
	if err = child.Wait(); child.ProcessState != nil && child.ProcessState.Success() { // even if it was cancelled too late
		err = nil
	}
	return strings.TrimSpace(messages.String()), err
}

// screenshotSize is the size of the scene's picture if the window has that shape, and otherwise the window's, with a width of at least 1920.
func screenshotSize(window image.Point, p scene.Picture) image.Point {
	if own := p.SizeOr(image.Point{}); p.Size != nil && math.Abs(float64(own.X*window.Y)/float64(own.Y*window.X)-1) < 0.005 {
		return own
	}
	width := max(window.X, 1920)
	return image.Pt(width, min(max((width*window.Y+window.X/2)/window.X, 1), scene.MaxSide))
}

func (a *app) screenshot() {
	a.makeFile(func() {
		j := a.newJob(a.shown(), ".png", screenshotSize(a.frame.Size, a.document.scene.Picture))
		a.exporting.running++
		a.exporting.screenshots.start(func() func() {
			said := j.run(context.Background(), func(float64) {})
			return func() { a.exported(said) }
		})
	})
}

func (a *app) exported(said string) {
	a.exporting.running--
	a.report(said)
}

// export makes what has been chosen.
func (a *app) export() {
	a.makeFile(func() {
		e := &a.exporting
		if e.cancel != nil {
			a.notify("One export is still under way")
			return
		}
		j := a.chosenJob()
		ctx, cancel := context.WithCancel(context.Background())
		e.running, e.cancel, e.stopping, e.done = e.running+1, cancel, false, 0
		go func() {
			defer cancel()
			percent := 0
			said := j.run(ctx, func(done float64) {
				if now := int(100 * done); now > percent { // each costs the window a frame
					percent = now
					a.news.post(func() { e.done, a.pendingFrames = done, max(a.pendingFrames, 1) })
				}
			})
			a.news.post(func() {
				e.cancel = nil
				a.exported(said)
			})
		}()
	})
}

func (a *app) showsProgress() bool { return a.exporting.cancel != nil && a.frame.Controls }

func (a *app) drawProgress(w *widgets) {
	if !a.showsProgress() {
		return
	}
	u := w.unit
	card := canvas.Around(a.noticeFoot(w).Sub(mgl32.Vec2{0, 20 * u}), mgl32.Vec2{400 * u, 40 * u}).Snapped()
	a.exporting.card = card
	w.canvas.Card(card, w.theme.Raised, w.theme.Faint, 9*u, u)
	card = card.Inset(6*u, 4*u)
	w.count = 9000
	w.button(card.CutRight(68*u), word("Cancel"), "", false, a.exporting.stop)
	w.label(card.CutLeft(122*u), fmt.Sprintf("Exporting %d%%", int(100*a.exporting.done)))
	track := canvas.Around(card.Centre(), mgl32.Vec2{card.W() - 8*u, 6 * u}).Snapped()
	w.canvas.Fill(track, w.theme.Rule, 3*u)
	w.canvas.Fill(track.CutLeft(float32(a.exporting.done)*track.W()), w.theme.Accent, 3*u)
}
