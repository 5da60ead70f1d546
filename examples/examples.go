// Package examples holds the Python scripts that errorscape script prints.
package examples

import (
	"embed"
	"strings"
)

//go:embed *.py
var files embed.FS

// Names lists the scripts, without their endings.
func Names() (names []string) {
	entries, _ := files.ReadDir(".") // which is embedded
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".py"))
	}
	return names
}

// Script is the text of one of [Names].
func Script(name string) []byte {
	text, _ := files.ReadFile(name + ".py")
	return text
}
