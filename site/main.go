// Command site writes a gallery of the built-in scenes into a folder, for any static host. Its pages share one player.
//
//	go run ./site FOLDER
package main

import (
	"bytes"
	_ "embed" // for the index
	"errors"
	"html/template"
	"log"
	"os"
	"path/filepath"
	"runtime"

	"errorscape/assets"
	"errorscape/internal/cli"
	"errorscape/internal/export/webpage"
	"errorscape/internal/loaded"
	"errorscape/internal/teach/notation/mathtext"
)

//go:embed index.html
var indexHTML string

// card is one scene of the index.
type card struct{ Name, Title, Description string }

func init() { runtime.LockOSThread() }

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: site FOLDER")
	}
	if err := writeSite(os.Args[1], assets.SceneNames()); err != nil {
		log.Fatal(err)
	}
}

func writeSite(folder string, names []string) error {
	player, err := webpage.BuiltInPlayer()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var cards []card
	for _, name := range names {
		s, err := loaded.Load(name)
		if err == nil {
			err = writeScene(filepath.Join(folder, name), name, player)
		}
		if err != nil {
			return err
		}
		cards = append(cards, card{name, mathtext.Plain(s.Title), s.Description})
	}
	var index bytes.Buffer
	if err := template.Must(template.New("index").Parse(indexHTML)).Execute(&index, cards); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(folder, webpage.SharedPlayer), player.Script, 0o666); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "index.html"), index.Bytes(), 0o666)
}

// writeScene writes a built-in's page and its thumbnail, whose paths lack only their endings.
func writeScene(stem, name string, player webpage.Player) error {
	const thumbnail = "title,notes,legend,colourbar,axes"
	for _, flags := range [][]string{
		{"-o", stem + ".html"},
		{"-o", stem + ".png", "--size", "640x400", "--hide", thumbnail, "--embed", "none"},
	} {
		var said bytes.Buffer
		if cli.Run(append([]string{"render", name}, flags...), &said, &said) != 0 {
			return errors.New(said.String())
		}
	}
	page, err := os.ReadFile(stem + ".html")
	if err != nil {
		return err
	}
	return os.WriteFile(stem+".html", webpage.Sharing(page, player), 0o666)
}
