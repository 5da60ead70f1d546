package store

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"errorscape/internal/files/atomicfile"
	"errorscape/internal/loaded"
)

const (
	// mostUnsaved is how many entries are kept. Past that, those of least effort go, but none of the newestUnsaved.
	mostUnsaved, newestUnsaved = 100, 20
	// slightEffort is the most that an entry of a keystroke or two has.
	slightEffort = 2

	unsavedTime = "2006-01-02-150405-"
	// effortLine starts an entry's file, and is no part of its scene. Version 0.1.0 wrote none.
	effortLine = "# Unsaved edits: %d\n"
)

func unsavedFolder() string { return filepath.Join(stateFolder(), "unsaved") }

// Entry is the path of the file that keeps one document's unsaved edits. No two documents have the same, in any window.
type Entry string

// NewEntry names one for a source. It has no file until it is written.
func (source Source) NewEntry() Entry {
	const longestStem = 50 // so that the name fits any file system
	stamp := time.Now().Format(unsavedTime)
	name := fmt.Sprintf("%s%.*s~%08x.toml", stamp, longestStem, source.stem(), rand.Uint32())
	return Entry(filepath.Join(unsavedFolder(), name))
}

// Keep writes a source's edited scene, whole or not at all. Its effort is about how many edits it took.
func (StateFolder) Keep(e Entry, source Source, s loaded.Scene, effort int) error {
	text, err := source.readyToKeep(s, unsavedFolder())
	if err != nil {
		return err
	}
	_, absent := os.Stat(string(e))
	header := fmt.Appendf(nil, effortLine, effort)
	err = atomicfile.Replace(string(e), writing(append(header, text...)))
	if absent != nil {
		prune()
	}
	return err
}

// Remove deletes an entry's file, once the edits have been saved or undone.
func (StateFolder) Remove(e Entry) error {
	err := os.Remove(string(e))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// ForgetUnsaved removes each entry that holds just what a source does, once that has been saved.
func (source Source) ForgetUnsaved() {
	for _, entry := range listUnsaved() {
		text, err := entry.text()
		if err == nil && bytes.Equal(text, source.Text) {
			_ = StateFolder{}.Remove(entry.Entry) // one too many does no harm
		}
	}
}

// text returns the scene in the entry's file.
func (e Entry) text() ([]byte, error) {
	text, err := os.ReadFile(string(e))
	if _, counted := effortIn(string(text[:min(len(text), 64)])); counted {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return text, err
}

// effortIn reads the count of edits from the start of an entry. One that has none counts as the greatest.
func effortIn(start string) (effort int, counted bool) {
	if _, err := fmt.Sscanf(start, effortLine, &effort); err != nil {
		return math.MaxInt, false
	}
	return effort, true
}

// unsaved is an entry with what a list shows of it.
type unsaved struct {
	Entry
	name   string
	when   time.Time
	effort int
}

func (u unsaved) slight() bool { return u.effort <= slightEffort }

func (u unsaved) kept() Kept {
	note := "Unsaved edits of "
	if u.slight() {
		note = "A small unsaved edit of "
	}
	return Kept{u.name, note + u.when.Format("2 January 2006, 15:04:05"), func() (Source, error) {
		text, err := u.text()
		if errors.Is(err, fs.ErrNotExist) {
			return Source{}, errors.New("these edits have been saved or undone since the list was made")
		}
		return keptSource(u.name+".toml", string(u.Entry), text, err)
	}}
}

// listUnsaved lists the entries, the newest first.
func listUnsaved() (all []unsaved) {
	files, _ := os.ReadDir(unsavedFolder()) // there may be none
	form := regexp.MustCompile(`^(\d{4}-\d\d-\d\d-\d{6}-)(.*?)(~[0-9a-f]{8})?\.toml$`)
	for _, file := range slices.Backward(files) {
		parts := form.FindStringSubmatch(file.Name())
		info, err := file.Info()
		if parts == nil || err != nil {
			continue
		}
		path := filepath.Join(unsavedFolder(), file.Name())
		entry := unsaved{Entry: Entry(path), name: parts[2], when: info.ModTime()}
		entry.effort, _ = effortIn(firstLine(path))
		if parts[3] == "" { // version 0.1.0 wrote each entry once, and gave it no suffix
			entry.when, _ = time.ParseInLocation(unsavedTime, parts[1], time.Local)
		}
		all = append(all, entry)
	}
	slices.SortStableFunc(all, func(a, b unsaved) int { return b.when.Compare(a.when) })
	return all
}

func firstLine(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadSlice('\n') // a part of one will do
	return string(line)
}

// prune removes the entries of least effort, if there are too many.
func prune() {
	all := listUnsaved()
	if len(all) <= mostUnsaved {
		return
	}
	older := all[newestUnsaved:]
	slices.SortStableFunc(older, func(a, b unsaved) int { return cmp.Compare(b.effort, a.effort) })
	for _, entry := range older[mostUnsaved-newestUnsaved:] {
		_ = StateFolder{}.Remove(entry.Entry) // one too many does no harm
	}
}
