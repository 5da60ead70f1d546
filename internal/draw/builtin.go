//go:build !js

package draw

import (
	"codeberg.org/go-fonts/dejavu/dejavusansbold"
	"codeberg.org/go-fonts/stix/stix2mathregular"
	"codeberg.org/go-fonts/stix/stix2textitalic"
)

func builtinFiles() FontFiles {
	return FontFiles{Bold: dejavusansbold.TTF, Roman: stix2mathregular.TTF, Italic: stix2textitalic.TTF}
}
