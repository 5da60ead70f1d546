package store

import (
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime is how long an editor may take between the steps of saving a file.
const settleTime = 120 * time.Millisecond

// Watch calls changed, on another goroutine, whenever a file may have been saved, until stop is called.
func Watch(path string, changed func()) (stop func(), err error) {
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	stop = func() { _ = watcher.Close() } // nothing was written
	// Many editors save by putting a new file in the old one's place, which only its folder sees.
	if err := watcher.Add(filepath.Dir(path)); err != nil {
		stop()
		return nil, err
	}
	go func() {
		var due <-chan time.Time
		for open := true; open; {
			var event fsnotify.Event
			select {
			case event, open = <-watcher.Events:
				if filepath.Base(event.Name) == filepath.Base(path) && event.Op != fsnotify.Chmod {
					due = time.After(settleTime)
				}
			case _, open = <-watcher.Errors: // events may have been lost
				due = time.After(settleTime)
			case <-due:
				changed()
			}
		}
	}()
	return stop, nil
}
