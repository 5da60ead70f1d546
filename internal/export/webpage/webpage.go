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
	"strings"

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
	// Still is shown until the player has started, and in its place if it cannot.
	Still      image.Image
	Background color.NRGBA
	Bundle     bundle.Bundle
}

// Write writes the page with its player inside it.
func (p Page) Write(w io.Writer, player Player) error {
	if err := p.writeContent(w, hashOf(player.Script), player.Licences); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "<script>%s</script>\n</body>\n</html>\n", player.Script)
	return err
}

// SharedPlayer is the name of the file from which the pages of a site load their [Player.Script].
const SharedPlayer = "player.js"

// WriteShared writes the page for a folder that has a [SharedPlayer].
func (p Page) WriteShared(w io.Writer, player Player) error {
	if err := p.writeContent(w, "'self'", player.Licences); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "<script src=%q></script>\n</body>\n</html>\n", SharedPlayer)
	return err
}

// writeContent writes all but the script, which the policy allows from a source.
func (p Page) writeContent(w io.Writer, scriptSource, licences string) error {
	const quality = 80
	var still bytes.Buffer
	packed, err := p.Bundle.Pack()
	if err := cmp.Or(err, jpeg.Encode(&still, p.Still, &jpeg.Options{Quality: quality})); err != nil {
		return err
	}
	style := pageCSS + fmt.Sprintf("body { background: #%02x%02x%02x; }\n", p.Background.R, p.Background.G, p.Background.B)
	policy := fmt.Sprintf("default-src 'none'; script-src %s 'wasm-unsafe-eval'; style-src %s; img-src data:; "+
		"base-uri 'none'; form-action 'none'", scriptSource, hashOf([]byte(style)))
	// One pass, so that no text of a user's is searched for marks in turn.
	_, err = strings.NewReplacer(
		"{{.Policy}}", policy,
		"{{.Title}}", html.EscapeString(cmp.Or(p.Title, "errorscape")),
		"{{.Style}}", style,
		"{{.Still}}", "data:image/jpeg;base64,"+base64.StdEncoding.EncodeToString(still.Bytes()),
		"{{.Bundle}}", packed,
		"{{.Licences}}", html.EscapeString(licences),
	).WriteString(w, pageHTML)
	return err
}

// hashOf names an inline script or style in a content security policy.
func hashOf(content []byte) string {
	sum := sha256.Sum256(content)
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
