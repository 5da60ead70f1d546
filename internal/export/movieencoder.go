//go:build !js

package export

import (
	"context"

	"errorscape/internal/export/encode"
)

func newGIFEncoder(_ context.Context, t Target) (Encoder, error) {
	const paletteSamples = 7
	samples, err := t.Preview(paletteSamples)
	if err != nil {
		return nil, err
	}
	gif, err := encode.NewGIF(t.Stage, t.Name(0), samples, t.FPS)
	if err != nil {
		return nil, err
	}
	return newRasterEncoder(t, gif), nil
}

func prepareMP4(ctx context.Context) (NewEncoder, error) {
	ffmpeg, err := encode.FindFFmpeg(ctx)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, t Target) (Encoder, error) {
		mp4, err := ffmpeg.NewMP4(ctx, t.Stage, t.Name(0), t.Size, t.FPS)
		if err != nil {
			return nil, err
		}
		return newRasterEncoder(t, mp4), nil
	}, nil
}
