//go:build !js

package export

import (
	"context"
	"image"
	"image/draw"
	"io"

	"errorscape/internal/export/webpage"
)

func preparePage(context.Context) (NewEncoder, error) {
	player, err := webpage.BuiltInPlayer()
	if err != nil {
		return nil, err
	}
	return func(_ context.Context, t Target) (Encoder, error) {
		return &htmlEncoder{target: t, player: player}, nil
	}, nil
}

// htmlEncoder writes a web page. Its one picture is the still that stands in for the player.
type htmlEncoder struct {
	target Target
	player webpage.Player
}

func (e *htmlEncoder) Encode(frame Frame) error {
	still := image.NewRGBA(image.Rectangle{Max: e.target.Size})
	err := e.target.Rasterise(frame.Picture, func(band *image.RGBA) error {
		draw.Draw(still, band.Rect, band, band.Rect.Min, draw.Src)
		return nil
	})
	if err != nil {
		return err
	}
	content := e.target.Bundle
	fonts, err := webpage.SubsetFonts(e.target.Fonts, string(content.Scene))
	if err != nil {
		return err
	}
	content.Fonts = [4][]byte{fonts.Bold, fonts.Roman, fonts.Italic, fonts.Extra}
	page := webpage.Page{Title: frame.Title, Still: still, Background: frame.Picture.Background, Bundle: content}
	return e.target.Stage.Write(e.target.Name(0), func(w io.Writer) error { return page.Write(w, e.player) })
}

func (*htmlEncoder) Close() error { return nil }
