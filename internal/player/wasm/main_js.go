// Command wasm is the player that errorscape puts into web pages. scripts/player.sh builds it.
package main

import (
	"runtime"

	"errorscape/internal/platform/browser"
	"errorscape/internal/player"
)

func main() {
	// Go counts this as live, and so collects no garbage before the first picture. It is never touched.
	ballast := make([]byte, 24<<20)
	defer runtime.KeepAlive(ballast)

	browser.Fail(player.Run())
	select {} // since the page's listeners would call a program that has ended
}
