//go:build !js

package vector

import (
	"io"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"errorscape/internal/files/scenexml"
)

// PDF is a document in memory. Its pages share their fonts, and all else that is alike.
type PDF struct {
	file    *pdfFile
	fonts   pdfFonts
	title   string
	catalog types.Dict
	// tree is the parent of the pages.
	tree  types.IndirectRef
	pages types.Array
}

// NewPDF starts a document. Add at least one page, and then write it.
func NewPDF(info Info) *PDF {
	file := newPDFFile()
	d := &PDF{file: file, fonts: pdfFonts{file: file}, title: info.Title, tree: file.reserve()}
	d.catalog = types.Dict{"Type": types.Name("Catalog"), "Pages": d.tree}
	if info.Scene != nil {
		metadata := types.Dict{"Type": types.Name("Metadata"), "Subtype": types.Name("XML")}
		d.catalog["Metadata"] = file.add(metadata, xmpPacket(info.Scene))
	}
	return d
}

// WritePDF writes a document of one page.
func WritePDF(w io.Writer, page Page, info Info) error {
	d := NewPDF(info)
	d.Add(page)
	return d.Write(w)
}

func xmpPacket(scene []byte) []byte {
	return []byte("<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n" +
		`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` +
		`<rdf:Description rdf:about="">` + scenexml.Element(scene) + "</rdf:Description></rdf:RDF></x:xmpmeta>\n" +
		`<?xpacket end="r"?>`)
}

// Add appends a page.
func (d *PDF) Add(page Page) {
	width, height := page.extent(pointsPerInch)
	scale := pointsPerInch / page.DPI
	content := newPDFContent(d.file, &d.fonts)
	content.do(ratios(scale, 0, 0, -scale, 0, height), "cm")
	page.paint(content)
	ref := d.file.reserve()
	d.file.put(ref, types.Dict{
		"Type":      types.Name("Page"),
		"Parent":    d.tree,
		"MediaBox":  types.NewNumberArray(0, 0, width, height),
		"Contents":  d.file.addCompressed(types.Dict{}, content.operators.Bytes()),
		"Resources": content.resources,
	}, nil)
	d.pages = append(d.pages, ref)
}

// Write completes the document, which can be done only once.
func (d *PDF) Write(w io.Writer) error {
	d.fonts.embed()
	tree := types.Dict{"Type": types.Name("Pages"), "Kids": d.pages, "Count": types.Integer(len(d.pages))}
	d.file.put(d.tree, tree, nil)
	info := types.Dict{"Producer": types.StringLiteral("errorscape")}
	if d.title != "" {
		info["Title"] = textString(d.title)
	}
	return d.file.write(w, d.catalog, info)
}
