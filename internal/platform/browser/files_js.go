package browser

import (
	"errors"
	"fmt"
	"syscall/js"
	"time"
)

func newBlob(content []byte, kind string) js.Value {
	array := js.Global().Get("Uint8Array").New(len(content))
	js.CopyBytesToJS(array, content)
	options := newObject()
	options.Set("type", kind)
	return js.Global().Get("Blob").New(js.Global().Get("Array").Call("of", array), options)
}

// Download hands a file to the browser.
func (p *Page) Download(name string, content []byte) {
	addresses := p.window.Get("URL")
	address := addresses.Call("createObjectURL", newBlob(content, "application/octet-stream"))
	link := p.document.Call("createElement", "a")
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
	time.AfterFunc(time.Minute, func() { addresses.Call("revokeObjectURL", address) })
}

// OnDrop has the loop call a function with each file that is dropped on the page, or with why that cannot be read.
func (p *Page) OnDrop(take func(name string, content []byte, err error)) {
	listen(p.window, "dragover", func(event js.Value) { event.Call("preventDefault") })
	listen(p.window, "drop", func(event js.Value) {
		event.Call("preventDefault") // or the browser would leave the page for the file
		file := event.Get("dataTransfer").Get("files").Index(0)
		if !file.Truthy() {
			return
		}
		go func() {
			content, err := read(file)
			p.post(func() {
				take(file.Get("name").String(), content, err)
				p.loop.changed()
			})
		}()
	})
}

func read(file js.Value) ([]byte, error) {
	const mostBytes = 64 << 20
	name := file.Get("name").String()
	if file.Get("size").Float() > mostBytes {
		return nil, fmt.Errorf("%s is larger than the %d MB that a page opens", name, mostBytes>>20)
	}
	buffer, err := await(func() js.Value { return file.Call("arrayBuffer") })
	if err != nil {
		return nil, fmt.Errorf("%s cannot be read: %w", name, err)
	}
	content := make([]byte, buffer.Get("byteLength").Int())
	js.CopyBytesToGo(content, js.Global().Get("Uint8Array").New(buffer))
	return content, nil
}

func (p *Page) clipboard() js.Value { return p.window.Get("navigator").Get("clipboard") }

// CanCopy is false where the page came over plain HTTP.
func (p *Page) CanCopy() bool {
	return p.clipboard().Truthy() && p.window.Get("ClipboardItem").Truthy()
}

// Clipboard implements [input.Platform].
func (p *Page) Clipboard() string { return p.keyboard.pasted }

// SetClipboard implements [input.Platform].
func (p *Page) SetClipboard(text string) {
	if p.clipboard().Truthy() {
		attempt(func() js.Value { return p.clipboard().Call("writeText", text) })
	}
}

// CopyPicture implements [input.Platform].
func (p *Page) CopyPicture(png []byte) error {
	if !p.CanCopy() {
		return errors.New("this browser lets the page copy no picture; P downloads one")
	}
	_, err := await(func() js.Value {
		kinds := newObject()
		kinds.Set("image/png", newBlob(png, "image/png"))
		item := p.window.Get("ClipboardItem").New(kinds)
		return p.clipboard().Call("write", p.window.Get("Array").Call("of", item))
	})
	return err
}
