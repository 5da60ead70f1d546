package player

import (
	"os"
	"path/filepath"

	"errorscape/internal/app"
	"errorscape/internal/app/live"
	"errorscape/internal/export"
	"errorscape/internal/files/bundle"
	"errorscape/internal/files/store"
	"errorscape/internal/platform/browser"
	"errorscape/internal/source"
	"errorscape/render"
)

// player is the application in its page.
type player struct {
	page    *browser.Page
	content content
	app     *app.App
	// downloaded has the names of the grids that the user has been sent.
	downloaded map[string]bool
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
	p := &player{page: page, content: content{held}, downloaded: map[string]bool{}}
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
		Keeper:           keeper{history: p.page, content: p.content},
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
	if !p.page.CanCopyPictures() {
		names = append(names, "copy picture")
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
func (p *player) download(name string, file []byte) {
	p.page.Download(name, file)
	if filepath.Ext(name) == ".csv" {
		return
	}
	for _, grid := range p.content.gridsOf(p.app.Scene()) {
		if !p.downloaded[grid] {
			p.page.Download(grid, p.content.Grids[grid])
			p.downloaded[grid] = true
		}
	}
}

func (p *player) openLink() {
	if fragment := p.page.Fragment(); bundle.IsLink(fragment) {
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
