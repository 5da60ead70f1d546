package cli

import (
	"errors"
	"slices"
	"strings"

	"errorscape/assets"
	"errorscape/internal/files/datafile"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// fileFlags say what to make of files, and so are applied before the files are read.
type fileFlags struct {
	given    *arguments
	settings []scene.Setting
	// names lists all of these flags.
	names []string

	// height is a model's, or a stored grid's metric. gridFile takes the place of a scene's stored grid.
	height, gridFile string
	// checkpoints is the arguments into which a shell has expanded patterns after --model.
	checkpoints []string
	// hasSource says that the command line names a SOURCE.
	hasSource bool
}

// flags adds two to those of the settings, and has them all refuse an empty argument.
func (f *fileFlags) flags(ofSettings []flag) []flag {
	flags := slices.Concat(ofSettings, []flag{
		flag{
			name: "height", form: "NAME", choices: scene.Heights(),
			help:  "what is measured: loss, error, test-loss, test-error, or a stored grid's metric",
			parse: parseText(&f.height),
		}.withEffect(scene.ReadingFiles(scene.NeedPathToPrint)),
		{
			name: "grid-file", form: "FILE", help: "a stored grid to draw in place of the one that SOURCE names",
			in: scene.InLandscapes, does: "replaces a stored grid", parse: parseText(&f.gridFile),
		},
	})
	for i, lenient := range flags {
		f.names = append(f.names, lenient.name)
		if lenient.name == "loss" {
			flags[i].repeatable = true
			flags[i].in |= scene.InCycle
		}
		flags[i].parse = func(text string) error {
			if lenient.form != "" && strings.TrimSpace(text) == "" {
				return errors.New("expected " + lenient.form)
			}
			return lenient.parse(text)
		}
	}
	return flags
}

// givenNames lists those of these flags that were given, in the order in which they were typed.
func (f *fileFlags) givenNames() []string {
	var names []string
	for _, argument := range f.given.typed {
		if slices.Contains(f.names, argument.flag) {
			names = append(names, argument.flag)
		}
	}
	return names
}

// takeArguments keeps the arguments that are more files of --model, and returns the others.
func (f *fileFlags) takeArguments(args []string) []string {
	var others []string
	for _, arg := range args {
		isScene := arg == store.LastName || slices.Contains(assets.SceneNames(), arg)
		if f.given.has("model") && (datafile.IsTensors(arg) || datafile.IsFolder(arg) && !isScene) {
			f.checkpoints = append(f.checkpoints, arg)
		} else {
			others = append(others, arg)
		}
	}
	f.hasSource = len(others) > 0
	return others
}

// read applies the flags to a scene, and reads the files that it then names.
func (f *fileFlags) read(s loaded.Scene) (loaded.Scene, error) {
	var asked scene.Scene
	names := f.givenNames()
	if s.Numbers() != nil && !f.given.has("data") { // a written network has a loss too, and no files
		names = slices.DeleteFunc(names, func(name string) bool { return name == "loss" })
	}
	for _, setting := range f.settings {
		texts := f.given.texts(setting.Flag)
		if texts == nil || setting.Group != scene.GroupModel {
			continue
		}
		if !setting.Repeatable() { // as for --loss, whose others are for a split
			texts = texts[:1]
		}
		if err := setting.Set(&asked, texts...); err != nil {
			return s, blaming("--"+setting.Flag, err)
		}
	}
	return s.WithFileFlags(loaded.FileFlags{
		Model: asked.Model, Checkpoints: f.checkpoints, Table: asked.Table,
		Height: f.height, GridFile: f.gridFile, Names: names, KeepLook: f.hasSource,
	})
}
