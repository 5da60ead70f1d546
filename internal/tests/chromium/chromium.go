// Package chromium drives a headless Chromium, which draws WebGL in software and can reach no network.
// The tests of web pages and the benchmark share it.
package chromium

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// patience is how long anything may take before it counts as never happening.
const patience = 2 * time.Minute

// Browser has one tab. Its methods hand any error to the function that it was started with, which must not return.
type Browser struct {
	ctx  context.Context
	fail func(error)

	lock     sync.Mutex
	console  []chromedp.ConsoleMessage
	requests []string
}

// Start opens a browser whose downloads go to a folder. Stop ends it.
func Start(downloads string, fail func(error), flags ...string) (b *Browser, stop func()) {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath("chromium"), chromedp.Headless, chromedp.NoFirstRun, chromedp.NoDefaultBrowserCheck,
		chromedp.NoSandbox, // which it needs as root, and in a container
		chromedp.Env("XDG_CONFIG_HOME=" + downloads + "/.config"), chromedp.WindowSize(1400, 1000),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
	}
	always := []string{"enable-unsafe-swiftshader", "disable-background-networking", "disable-component-update"}
	for _, flag := range append(always, flags...) {
		options = append(options, chromedp.Flag(flag, true))
	}
	process, endProcess := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, endTab := chromedp.NewContext(process)
	b = &Browser{ctx: ctx, fail: fail}
	b.record()
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: downloads, //nolint:misspell // the protocol's name
	})
	b.check(err)
	b.Resize(image.Pt(1280, 720))
	return b, func() {
		_ = chromedp.Cancel(ctx) // which lets it close its files; the next two end it in any case
		endTab()
		endProcess()
	}
}

func (b *Browser) record() {
	messages, requests := chromedp.Console(b.ctx), chromedp.Events(b.ctx, network.RequestWillBeSent)
	go func() {
		for message, err := range messages {
			if err != nil { // the browser has ended
				return
			}
			b.lock.Lock()
			b.console = append(b.console, message)
			b.lock.Unlock()
		}
	}()
	go func() {
		for event, err := range requests {
			if err == nil && !strings.HasPrefix(event.Request.URL, "data:") {
				b.lock.Lock()
				b.requests = append(b.requests, event.Request.URL)
				b.lock.Unlock()
			}
		}
	}()
}

func (b *Browser) check(err error) {
	if err != nil {
		b.fail(fmt.Errorf("chromium, which make test-setup installs: %w", err))
	}
}

func run[T comparable](b *Browser, action chromedp.Action[T]) T {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	b.check(err)
	return result
}

// Console returns the lines of the console so far, and those of them that are warnings or errors.
func (b *Browser) Console() (lines, complaints []string) {
	b.lock.Lock()
	defer b.lock.Unlock()
	for _, message := range b.console {
		lines = append(lines, message.Text)
		if message.Type != "log" && message.Type != "debug" && message.Type != "info" {
			complaints = append(complaints, message.Text)
		}
	}
	return lines, complaints
}

// Requests returns the address of all that has been loaded, but for data inside a page.
func (b *Browser) Requests() []string {
	b.lock.Lock()
	defer b.lock.Unlock()
	return b.requests
}

// Go goes to an address, and waits until it has loaded.
func (b *Browser) Go(address string) { run(b, chromedp.Navigate(address)) }

// Reload loads the page again.
func (b *Browser) Reload() { run(b, chromedp.Reload()) }

// Resize gives the page a size, on a desktop's screen.
func (b *Browser) Resize(size image.Point) {
	run(b, chromedp.EmulateViewport(int64(size.X), int64(size.Y)))
}

// Phone gives the page a size in CSS pixels, on a touch screen with so many of its own to each.
func (b *Browser) Phone(size image.Point, density float64) {
	run(b, chromedp.EmulateViewport(int64(size.X), int64(size.Y),
		chromedp.EmulateScale(density), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// Evaluate returns the value of some JavaScript as a string, once any promise has been kept.
func (b *Browser) Evaluate(expression string) string {
	asText := "(async () => String(await (" + expression + ")))()"
	return run(b, chromedp.Evaluate[string](asText, chromedp.EvalAwaitPromise))
}

// Await waits until a condition holds.
func (b *Browser) Await(what string, condition func() bool) {
	for end := time.Now().Add(patience); !condition(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(end) {
			lines, _ := b.Console()
			b.fail(fmt.Errorf("still waiting for %s; the console has %q", what, lines))
		}
	}
}

// Screenshot returns what the tab shows.
func (b *Browser) Screenshot() image.Image {
	file, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.check(err)
	picture, err := png.Decode(bytes.NewReader(file))
	b.check(err)
	return picture
}
