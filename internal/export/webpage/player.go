package webpage

import (
	"cmp"
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

var (
	//go:embed player
	built embed.FS
	//go:embed webgl.js
	webglJS string
	//go:embed start.js
	startJS string
)

// Player is the program that a page runs.
type Player struct {
	// Script is all of it, as one JavaScript file.
	Script   []byte
	Licences string
}

// ErrNoPlayer says how to get one.
var ErrNoPlayer = errors.New("this errorscape was built without the player that a web page needs; " +
	"build it with make build, or take one from a release archive")

// BuiltInPlayer returns the one that scripts/player.sh left for this build.
func BuiltInPlayer() (Player, error) { return playerIn(built) }

func playerIn(files fs.FS) (Player, error) {
	code, codeErr := fs.ReadFile(files, "player/player.wasm.gz")
	glue, glueErr := fs.ReadFile(files, "player/wasm_exec.js")
	licences, licencesErr := fs.ReadFile(files, "player/licences.txt")
	if cmp.Or(codeErr, glueErr, licencesErr) != nil {
		return Player{}, ErrNoPlayer
	}
	script := slices.Concat(glue, []byte(webglJS+startJS+`start("`))
	script = appendBase85(script, code)
	return Player{Script: append(script, fmt.Sprintf("\", %d);\n", len(code))...), Licences: string(licences)}, nil
}

// appendBase85 spends five characters on four bytes, where Base64 would make a page half a megabyte larger. The digits
// run from ( to ~ but for < and \, so none can end a string or a script. start.js reads them.
func appendBase85(text, data []byte) []byte {
	const digits = "()*+,-./0123456789:;=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz{|}~"
	text = slices.Grow(text, len(data)/4*5+5)
	for group := range slices.Chunk(data, 4) {
		var word [4]byte
		copy(word[:], group)
		value := binary.LittleEndian.Uint32(word[:])
		for range 5 {
			text = append(text, digits[value%85])
			value /= 85
		}
	}
	return text
}
