// Package webpage writes a scene as one HTML file, with the player that runs it. The page makes no request.
package webpage

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed" // for the page's parts
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"errorscape/internal/files/bundle"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
)

// Page is what a file shows.
type Page struct {
	// Title is plain text.
	Title string
	// Still is shown if the player is slow to start, and in its place if it cannot.
	Still      image.Image
	Background color.NRGBA
	Bundle     bundle.Bundle
}

// Write writes the page with its player inside it.
func (p Page) Write(w io.Writer, player Player) error {
	const quality = 80
	var still bytes.Buffer
	packed, err := p.Bundle.Pack()
	if err := cmp.Or(err, jpeg.Encode(&still, reduced(p.Still), &jpeg.Options{Quality: quality})); err != nil {
		return err
	}
	ground := p.Background
	style := pageCSS + fmt.Sprintf("body { background: #%02x%02x%02x; }\n", ground.R, ground.G, ground.B)
	policy := fmt.Sprintf("default-src 'none'; script-src %s 'wasm-unsafe-eval'; style-src %s; img-src data:; "+
		"base-uri 'none'; form-action 'none'", hashOf(player.Script), hashOf([]byte(style)))
	// One pass, so that no text of a user's is searched for marks in turn.
	_, err = strings.NewReplacer(
		"{{.Policy}}", policy,
		"{{.Title}}", html.EscapeString(cmp.Or(p.Title, "errorscape")),
		"{{.Style}}", style,
		"{{.Still}}", "data:image/jpeg;base64,"+base64.StdEncoding.EncodeToString(still.Bytes()),
		"{{.Bundle}}", packed,
		"{{.Licences}}", html.EscapeString(player.Licences),
		"{{.Script}}", string(player.Script),
	).WriteString(w, pageHTML)
	return err
}

// reduced keeps a still small, whatever the size of the scene's picture.
func reduced(still image.Image) image.Image {
	const longestSide = 1024
	size := still.Bounds().Size()
	side := max(size.X, size.Y)
	if side <= longestSide {
		return still
	}
	small := image.NewRGBA(image.Rect(0, 0, max(size.X*longestSide/side, 1), max(size.Y*longestSide/side, 1)))
	draw.CatmullRom.Scale(small, small.Rect, still, still.Bounds(), draw.Src, nil)
	return small
}

// SharedPlayer is the name of the file from which the pages of a site load their [Player.Script].
const SharedPlayer = "player.js"

// Sharing changes a page that was written with a player, so that it loads that from a [SharedPlayer] beside it.
func Sharing(page []byte, player Player) []byte {
	inside := slices.Concat([]byte("<script>"), player.Script)
	page = bytes.Replace(page, inside, []byte(`<script src="`+SharedPlayer+`">`), 1)
	return bytes.Replace(page, []byte(hashOf(player.Script)), []byte("'self'"), 1)
}

// hashOf names an inline script or style in a content security policy.
func hashOf(content []byte) string {
	sum := sha256.Sum256(content)
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
