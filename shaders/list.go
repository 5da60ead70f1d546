package shaders

import _ "embed" // for the sources

var (
	//go:embed list.vert
	listVert string
	//go:embed list.frag
	listFrag string
)

// List draws the triangles of a display list, whose glyphs take their coverage from an atlas, and its images.
func List() Program { return drawing(listVert, listFrag) }
