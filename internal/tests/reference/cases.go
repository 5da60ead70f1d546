package reference

import (
	"embed"
	"io/fs"
	"os"
	"testing"
)

//go:embed testdata/cases
var caseFiles embed.FS

// CopyCases puts the tables, models, runs or grids of testdata/cases into a folder.
// testdata/README.md has their results.
func CopyCases(t testing.TB, kind, folder string) {
	t.Helper()
	files, err := fs.Sub(caseFiles, "testdata/cases/"+kind)
	if err == nil {
		err = os.CopyFS(folder, files)
	}
	if err != nil {
		t.Fatal(err)
	}
}
