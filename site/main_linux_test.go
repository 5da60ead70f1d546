package main

import (
	"os"
	"path/filepath"
	"testing"

	"errorscape/internal/tests/chromium"
)

func TestTheIndexLeadsToPagesThatShareOnePlayer(t *testing.T) {
	folder := t.TempDir()
	if err := writeSite(folder, []string{"bowl", "xor"}); err != nil {
		t.Fatal(err)
	}
	if about, err := os.Stat(filepath.Join(folder, "xor.html")); err != nil || about.Size() > 1<<20 {
		t.Fatalf("the page has a player of its own: %v", err)
	}
	b, stop := chromium.Start(t.TempDir(), func(err error) { t.Fatal(err) })
	defer stop()
	b.Go("file://" + folder + "/index.html")
	const widths = "[...document.images].map(image => image.naturalWidth)"
	b.Await("the thumbnails", func() bool { return b.Evaluate(widths) == "640,640" })
	b.Go(b.Evaluate("document.links[1].href"))
	b.Await("the player", func() bool { return b.Evaluate("document.body.className") == "playing" })
	if _, complaints := b.Console(); len(complaints) > 0 {
		t.Errorf("the console says: %q", complaints)
	}
}
