package export

// AllSubjects is false in a browser, where the other subjects and formats would double a page's size.
const AllSubjects = false

// Subjects lists those of the Export page.
func Subjects() []Subject { return []Subject{Still(), Heights(), Steps()} }

func allFormats() []Format { return []Format{pngFormat(), csvFormat()} }
