//go:build !js

package export

import (
	"image"

	"errorscape/internal/export/encode"
	"errorscape/internal/export/tables"
	"errorscape/internal/teach/handout"
)

// AllSubjects is false in a browser, which saves only stills and tables.
const AllSubjects = true

// Subjects lists those of the Export page, kind by kind.
func Subjects() []Subject {
	return []Subject{
		Still(), LessonSlides(nil), TourSlides(), Descent(), Orbit(), Lesson(), Tour(), Handout(), Heights(), Steps(),
	}
}

func allFormats() []Format {
	fullHD := image.Pt(1920, 1080)
	return []Format{
		pngFormat(),
		{
			Name: "PDF", Extension: ".pdf", Article: "a", Tip: "Sharp at any size, for LaTeX and for print",
			Prepare: ready(newPDFEncoder),
			Size:    fullHD, FPS: 30, Deck: true, Transparency: true, HoldsScene: true,
		},
		{
			Name: "SVG", Extension: ".svg", Article: "an", Tip: "Sharp at any size, for the web and for editing",
			Prepare: ready(newSVGEncoder),
			Size:    fullHD, FPS: 30, Transparency: true, HoldsScene: true,
		},
		{
			Name: "HTML", Extension: ".html", Article: "an", Tip: "A page to hand out, in which all this works offline",
			Prepare: preparePage,
			Size:    image.Pt(1280, 720), SceneSizeLimit: fullHD, FPS: 30, Interactive: true,
		},
		{
			Name: "MP4", Extension: ".mp4", Article: "an", Tip: "For PowerPoint and Keynote; needs ffmpeg",
			Prepare: prepareMP4,
			Size:    fullHD, SceneSizeLimit: image.Pt(3840, 2160), Movie: true, FPS: 30, EvenSides: true,
		},
		{
			Name: "GIF", Extension: ".gif", Article: "a", Tip: "Loops anywhere",
			Prepare: ready(newGIFEncoder),
			Size:    fullHD.Div(2), SceneSizeLimit: fullHD.Div(2), Movie: true, FPS: 25, MaxFPS: encode.MaxGIFRate,
		},
		csvFormat(),
		{
			Name: "NPZ", Extension: ".npz", Tip: "For NumPy",
			WriteGrid: tables.GridNPZ, NamesAxes: true, HoldsPaths: true,
		},
		{Name: "Text", Extension: ".txt", Tip: "Plain text", WriteHandout: handout.Handout.Text},
		{
			Name: "JSON", Extension: ".json", Tip: "Every number in full, for programs",
			WriteHandout: handout.Handout.JSON, RawNumbers: true,
		},
		{
			Name: "Markdown", Extension: ".md", Tip: "For a web page or a notebook",
			WriteHandout: handout.Handout.Markdown, EmbedsFonts: true,
		},
		{
			Name: "LaTeX", Extension: ".tex", Tip: "To typeset yourself",
			WriteHandout: handout.Handout.LaTeX, Paged: true,
		},
		{
			Name: "PDF", Extension: ".pdf", Tip: "Ready to print",
			WriteHandout: handout.Handout.PDF, Paged: true, EmbedsFonts: true, Binary: true,
		},
	}
}
