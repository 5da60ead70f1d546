//go:build windows || darwin

package clipboard

import (
	"context"

	system "golang.design/x/clipboard"
)

// setPicture gives Windows the file itself, from which Office takes the transparency, and a bitmap for other programs.
// To macOS the two are one.
func setPicture(png []byte) error {
	if err := system.Init(); err != nil {
		return err
	}
	file := system.Item{Format: system.Register("image/png"), Bytes: png}
	bitmap := system.Item{Format: system.FmtImage, Bytes: png}
	_, err := system.WriteAll(context.Background(), file, bitmap)
	return err
}
