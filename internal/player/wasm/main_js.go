// Command wasm is the player that errorscape puts into web pages. scripts/player.sh builds it.
package main

import (
	"errorscape/internal/platform/browser"
	"errorscape/internal/player"
)

func main() {
	browser.Fail(player.Run())
	select {} // since the page's listeners would call a program that has ended
}
