package draw

import "codeberg.org/go-fonts/dejavu/dejavusans"

// builtinFiles has no more fonts in a web page's player. The page brings as much of the others as it needs.
func builtinFiles() FontFiles {
	return FontFiles{Bold: dejavusans.TTF, Roman: dejavusans.TTF, Italic: dejavusans.TTF}
}
