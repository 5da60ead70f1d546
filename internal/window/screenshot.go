package window

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"time"

	"errorscape/internal/export"
	"errorscape/internal/figure"
	"errorscape/internal/quantity"
)

// screenshotSize has the window's shape and a width of at least 1920, unless
// the window is so narrow that the height would then pass tallest.
func screenshotSize(window image.Point, tallest int) image.Point {
	width := max(window.X, 1920)
	return image.Pt(width, min(max((width*window.Y+window.X/2)/window.X, 1), tallest))
}

func (a *app) wantScreenshot() {
	a.whenCurrent(func() {
		a.mapping.pictures++
		if a.mapBasins(); a.mapping.pictures > 0 {
			a.notify("The picture will be saved once the basins are filled in")
		}
	})
}

// screenshot draws the frame again without controls, and saves it in the background.
func (a *app) screenshot() {
	a.frame.Step = float64(a.playback.step()) // so that each ball is exactly where the legend says
	a.followBall()
	frame := a.frame
	frame.Size = screenshotSize(frame.Size, min(figure.MaxSide, a.figure.Driver.MaxSize))
	frame.Controls, frame.Draft, frame.Framed = false, false, a.navigator.framed
	frame.Hurried, frame.Hovered = false, quantity.Quantity{}
	picture, drawErr := a.photographer.Still(frame)
	folder, folderErr := os.Getwd()
	taken := time.Now()

	a.saving.start(func() func() {
		path, err := "", cmp.Or(drawErr, folderErr)
		if err == nil {
			path, err = export.Screenshot(folder, taken, picture)
		}
		message := "Saved " + path
		if err != nil {
			message = "No screenshot: " + err.Error()
		}
		fmt.Fprintln(a.stderr, message)
		return func() { a.notify(message) }
	})
}
