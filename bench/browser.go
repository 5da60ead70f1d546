//go:build linux

package main

import (
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"

	"errorscape/internal/tests/chromium"
)

// pageTiming has our page print what draw_plotly.py has its own print: when the first picture has been on show for two
// animation frames, and the time for each of 30 in which the camera orbits.
const pageTiming = `
new MutationObserver(async (_, observer) => {
  if (document.body?.className != "playing") return;
  observer.disconnect();
  const frame = () => new Promise(requestAnimationFrame), count = 30;
  const point = (kind, x) => picture.dispatchEvent(new PointerEvent(kind, {clientX: x, clientY: 300}));
  await frame(); await frame();
  const start = performance.now();
  console.log("first picture " + start.toFixed(0) + " ms");
  point("pointerdown", 60);
  for (let i = 0; i < count; i++) {
    point("pointermove", 70 + 8 * i);
    await frame();
  }
  console.log(((performance.now() - start) / count).toFixed(1) + " ms/frame");
}).observe(document, {subtree: true, attributeFilter: ["class"]});`

// timePage opens a page in a new browser, and returns the seconds to its first picture and for an orbiting frame.
func (b *bench) timePage(name string) (first, frame float64) {
	browser, stop := chromium.Start(b.newFolder(), func(err error) { log.Panic(err) })
	defer stop()
	blank := filepath.Join(b.scratch, "blank.html")
	check(os.WriteFile(blank, []byte("<p>"), 0o600))
	browser.Go("file://" + blank)
	time.Sleep(time.Second) // in which the browser itself finishes starting
	browser.Inject(pageTiming)
	browser.Go("file://" + filepath.Join(b.scratch, name))
	var printed []string
	pattern := regexp.MustCompile(`first picture (\d+) ms.* ([\d.]+) ms/frame`)
	browser.Await("the page's times", func() bool {
		lines, _ := browser.Console()
		printed = pattern.FindStringSubmatch(strings.Join(lines, " "))
		return printed != nil
	})
	first, err := strconv.ParseFloat(printed[1], 64)
	check(err)
	frame, err = strconv.ParseFloat(printed[2], 64)
	check(err)
	return first / 1000, frame / 1000
}

// timeBrowser sets the default page beside Plotly's of the same surface, and then times some that are more work.
func timeBrowser(b *bench) {
	const rounds = 5
	format := seconds().format
	b.run(b.ours(), "errorscape render -o ours.html")
	b.run(b.ours(), "python draw_plotly.py plotly.html")
	firsts, frames := make(samples, 2), make(samples, 2)
	for range rounds {
		for i, name := range []string{"ours.html", "plotly.html"} {
			first, frame := b.timePage(name)
			firsts.add(i, first)
			frames.add(i, frame)
		}
	}
	entrants := []entrant{{name: "errorscape"}, {name: "Plotly"}}
	race{work: "a page's first picture", must: 2, goal: 3, entrants: entrants}.report(b, firsts.medians())
	race{work: "a page's orbiting frame", must: 2, goal: 10, entrants: entrants}.report(b, frames.medians())
	for _, flags := range []string{"rastrigin", "xor", "spiral", "and or xor", "--data digits/data.csv"} {
		b.run(b.ours(), "errorscape render -o ours.html "+flags)
		first, frame := b.timePage("ours.html")
		b.row("page of "+flags, "first picture, frame", format(first), format(frame), "", "")
	}
}
