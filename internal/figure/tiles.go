package figure

import (
	"image"

	"errorscape/camera"
	"errorscape/render"
)

// LargestWhole has the longest side and the most pixels of a picture that comes in one band.
// A larger one is drawn in tiles, so that memory does not grow with it.
func LargestWhole() image.Point { return image.Pt(4096, 2304) }

const (
	tileWidth  = 2048
	tileHeight = 1024
	// tileMargin, in units, is drawn around each tile and dropped: a ribbon looks that far aside to see if it is hidden.
	tileMargin = 10
)

// Bands draws a frame offscreen, and hands it over from the top down. Each band is as wide as the picture, and is the receiver's to keep.
func (p *Painter) Bands(frame Frame, receive func(band *image.RGBA) error) error {
	if err := p.figure.mapNow(frame); err != nil {
		return err
	}
	p.Begin(frame)
	defer p.Canvas.Discard()
	view, err := p.compose(frame)
	if err != nil {
		return err
	}
	whole, tile := image.Rectangle{Max: frame.Size}, frame.Size
	margin := 2 * int(tileMargin*p.layout.Unit/2+1) // even, since slopes are taken across pairs of pixels
	if most := LargestWhole(); tile.X*tile.Y > most.X*most.Y || max(tile.X, tile.Y) > p.figure.Driver.MaxSize {
		tile = image.Pt(tileWidth, tileHeight)
	}
	for top := 0; top < whole.Max.Y; top += tile.Y {
		band := image.NewRGBA(image.Rect(0, top, whole.Max.X, top+tile.Y).Intersect(whole))
		for left := 0; left < whole.Max.X; left += tile.X {
			part := band.SubImage(image.Rect(left, top, left+tile.X, top+tile.Y)).(*image.RGBA)
			drawn := part.Rect.Inset(-margin).Intersect(whole)
			if err := p.drawTile(frame, view, drawn); err != nil {
				return err
			}
			p.tile.Read(part, part.Rect.Min.Sub(drawn.Min))
		}
		if err := render.Finish(); err != nil {
			return err
		}
		if err := receive(band); err != nil {
			return err
		}
	}
	return nil
}

func (p *Painter) drawTile(frame Frame, view camera.View, part image.Rectangle) (err error) {
	if p.tile == nil || p.tile.Size() != part.Size() {
		p.tile.Release()
		if p.tile, err = render.NewTarget(part.Size(), 0); err != nil {
			return err
		}
	}
	if err := p.drawGround(frame, view, part, p.tile); err != nil {
		return err
	}
	p.Canvas.Paint(part)
	return nil
}
