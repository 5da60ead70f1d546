package webpage

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"errorscape/internal/files/bundle"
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
	script = bundle.AppendBase85(script, code)
	return Player{Script: append(script, fmt.Sprintf("\", %d);\n", len(code))...), Licences: string(licences)}, nil
}
