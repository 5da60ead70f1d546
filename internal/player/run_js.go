package player

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"errorscape/internal/app"
	"errorscape/internal/app/live"
	"errorscape/internal/draw"
	"errorscape/internal/export"
	"errorscape/internal/files/bundle"
	"errorscape/internal/files/store"
	"errorscape/internal/loaded"
	"errorscape/internal/platform/browser"
	"errorscape/internal/source"
	"errorscape/render"
)

// player is the application in its page.
type player struct {
	page    *browser.Page
	content content
	app     *app.App
}

// Run plays the page's scene, or the one in its address, until something fails.
func Run() error {
	page := browser.Open() // first, so that its shaders compile meanwhile
	held, err := bundle.Unpack(browser.Text("bundle"))
	if err != nil {
		return err
	}
	if err := page.Warm(); err != nil {
		return err
	}
	p := &player{page: page, content: content{held}}
	if err := p.start(); err != nil {
		return err
	}
	page.OnFragment(p.openLink)
	page.OnDrop(p.openDropped)
	return page.Run(p.app)
}

// start falls back on the page's own scene if that of the link cannot be shown, and says why.
func (p *player) start() error {
	fragment := p.page.Fragment()
	if !bundle.IsLink(fragment) {
		return p.show(p.content.own())
	}
	linkErr := p.show(p.content.linked(fragment))
	if linkErr == nil {
		p.warnIfOutdated(fragment)
		return nil
	}
	if err := p.show(p.content.own()); err != nil {
		return err
	}
	p.app.Tell("The link was not opened: " + linkErr.Error())
	return nil
}

func (p *player) show(first store.Source, err error) error {
	if err != nil {
		return err
	}
	fonts, err := p.content.fonts()
	if err != nil {
		return err
	}
	// Heights come from the processor, in float64, so no float texture need be drawn to.
	sampler := source.CPUSampler{}
	p.app, err = app.New(p.page, app.Config{
		Scene:  first.Scene,
		Source: first,
		Fonts:  fonts,
		Graphics: live.Graphics{
			Software: p.page.Driver().Software, Backend: source.CPU, Sampler: sampler, CPUSampler: sampler,
		},
		OpenExportDevice: openDevice,
		Download:         p.download,
		Keeper:           keeper{history: p.page, content: p.content, startedFromLink: first.Name == linkName},
		CopyLink:         p.copyLink,
		Without:          p.impossibleCommands(),
		Stderr:           os.Stdout,
	})
	return err
}

func (p *player) impossibleCommands() []string {
	names := []string{"quit"}
	if !p.page.CanFillScreen() {
		names = append(names, "full screen")
	}
	if !p.page.CanCopy() {
		names = append(names, "copy picture")
	}
	if !p.page.CanCopy() || !p.page.HasAddress() {
		names = append(names, "copy link")
	}
	return names
}

func openDevice() (export.Device, error) {
	renderer, err := render.NewRenderer()
	if err != nil {
		return export.Device{}, err
	}
	return export.Device{Sampler: source.CPUSampler{}, Rasterise: renderer.Bands, Release: renderer.Release}, nil
}

// download sends any grids along with a file that holds a scene, so that a desktop can open it.
func (p *player) download(name string, file []byte) (sent []string) {
	p.page.Download(name, file)
	if filepath.Ext(name) != ".csv" {
		sent = gridsOf(p.app.Scene())
	}
	for _, grid := range sent {
		p.page.Download(grid, p.content.Grids[grid])
	}
	return append([]string{name}, sent...)
}

func (p *player) copyLink(s loaded.Scene) error {
	link, err := p.content.link(s)
	if err == nil {
		base, _, _ := strings.Cut(p.page.Address(), "#")
		p.page.SetClipboard(base + link)
	}
	return err
}

func (p *player) warnIfOutdated(fragment string) {
	if p.content.outdates(fragment) {
		p.app.Tell("This page has changed since the scene in its address was kept. Scenes has the new version.")
	}
}

// openLink follows the address, as the user pastes a link or goes back.
func (p *player) openLink() {
	switch fragment := p.page.Fragment(); {
	case fragment == "":
		p.app.Open(p.content.own)
	case bundle.IsLink(fragment):
		p.app.Open(func() (store.Source, error) { return p.content.linked(fragment) })
	}
}

func (p *player) openDropped(name string, file []byte, err error) {
	p.app.Open(func() (store.Source, error) {
		if err != nil {
			return store.Source{}, err
		}
		return p.content.dropped(name, file)
	})
}

func (c content) fonts() (*draw.Fonts, error) {
	return draw.FontFiles{Bold: c.Fonts[0], Roman: c.Fonts[1], Italic: c.Fonts[2], Extra: c.Fonts[3]}.Open()
}

// gridsOf lists the grids without which a desktop cannot open a scene.
func gridsOf(s loaded.Scene) (names []string) {
	for _, source := range s.Sources() {
		names = append(names, source.FileNames()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
