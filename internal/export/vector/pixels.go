package vector

import "image"

// straightened undoes an image's premultiplying, and moves it to the origin. Each transparent pixel takes the colour
// of one nearby, or viewers that interpolate would show a dark fringe.
func straightened(from *image.RGBA) *image.NRGBA {
	size := from.Rect.Size()
	to := image.NewNRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		row := to.Pix[y*to.Stride:][:to.Stride]
		copy(row, from.Pix[y*from.Stride:])
		for i := 0; i < len(row); i += 4 {
			if alpha := uint(row[i+3]); alpha != 0 && alpha != opaque {
				for channel := i; channel < i+3; channel++ {
					row[channel] = byte(min((opaque*uint(row[channel])+alpha/2)/alpha, opaque))
				}
			}
		}
	}
	bleed(to)
	return to
}

const opaque = 255

// bleed gives a transparent pixel the colour of a visible one within two pixels, or else of the one above it,
// which takes no room once it is compressed.
func bleed(img *image.NRGBA) {
	pix, stride := img.Pix, img.Stride
	neighbours := [...]int{4, -4, stride, 8, -8, 2 * stride}
	for i := 0; i < len(pix); i += 4 {
		if pix[i+3] != 0 {
			continue
		}
		source := i - stride
		for _, step := range neighbours {
			if at := i + step; at >= 0 && at < len(pix) && pix[at+3] != 0 {
				source = at
				break
			}
		}
		if source >= 0 {
			pix[i], pix[i+1], pix[i+2] = pix[source], pix[source+1], pix[source+2]
		}
	}
}
