package render

import (
	"image"
	"os"
	"sync"

	"errorscape/internal/picture"
)

const (
	tileWidth  = 2048
	tileHeight = 1024
	// marginInLines is how many line widths are drawn around each tile and dropped: a tube or a dot looks that far
	// aside to see whether it is hidden.
	marginInLines = 22
)

// Bands draws a picture offscreen, and hands it over from the top down. Each band is as wide as the picture, and is
// the receiver's to keep. A picture within [picture.LargestWhole] and the driver's limit comes in one band.
func (r *Renderer) Bands(p *picture.Picture, receive func(band *image.RGBA) error) error {
	r.retain(p.Surfaces)
	whole := image.Rectangle{Max: p.Size}
	tile := r.tileSize(p.Size)
	for top := 0; top < p.Size.Y; top += tile.Y {
		band, err := r.drawBand(p, image.Rect(0, top, p.Size.X, top+tile.Y).Intersect(whole), tile.X)
		if err != nil {
			return err
		}
		if err := receive(band); err != nil {
			return err
		}
	}
	return nil
}

// drawBand draws some whole rows of a picture, in tiles of a width.
func (r *Renderer) drawBand(p *picture.Picture, rows image.Rectangle, width int) (*image.RGBA, error) {
	band := sync.OnceValue(func() *image.RGBA { return image.NewRGBA(rows) })
	if !p.InMotion { // since a movie's frames use the same pages again
		band = ahead(r.Background, func() *image.RGBA { return faultedIn(image.NewRGBA(rows)) })
	}
	for left := 0; left < rows.Max.X; left += width {
		tile := image.Rect(left, rows.Min.Y, left+width, rows.Max.Y).Intersect(rows)
		drawn := tile.Inset(-tileMargin(p)).Intersect(image.Rectangle{Max: p.Size})
		if err := r.drawTile(p, drawn); err != nil {
			return nil, err
		}
		read := r.tile.Read
		if p.DepthsOnly {
			read = r.tile.readDepths
		}
		read(band().SubImage(tile).(*image.RGBA), tile.Min.Sub(drawn.Min))
	}
	return band(), Finish()
}

// faultedIn writes to each page of a new image, so that its page faults are over before its pixels come.
func faultedIn(band *image.RGBA) *image.RGBA {
	for i := 0; i < len(band.Pix); i += os.Getpagesize() {
		band.Pix[i] = 0
	}
	return band
}

func (r *Renderer) tileSize(size image.Point) image.Point {
	most := picture.LargestWhole()
	if size.X*size.Y > most.X*most.Y || max(size.X, size.Y) > r.Driver.MaxSize {
		return image.Pt(tileWidth, tileHeight)
	}
	return size
}

// tileMargin is even, since slopes are taken across pairs of pixels.
func tileMargin(p *picture.Picture) int {
	var lineWidth float32
	for i := range p.Surfaces {
		lineWidth = max(lineWidth, p.Surfaces[i].Backdrop.LineWidth)
	}
	return 2 * int(marginInLines*lineWidth/2+1)
}

// drawTile draws a part of the picture into r.tile.
func (r *Renderer) drawTile(p *picture.Picture, drawn image.Rectangle) error {
	if r.tile == nil || r.tile.size != drawn.Size() {
		r.tile.Release()
		tile, err := NewTarget(drawn.Size(), 0)
		r.tile = tile
		if err != nil {
			return err
		}
	}
	return r.drawPart(p, drawn, r.tile, quality{draft: p.Draft, inMotion: p.InMotion, saved: true})
}
