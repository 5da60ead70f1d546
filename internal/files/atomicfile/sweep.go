package atomicfile

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// A stage's folder is named stagePrefix and a number. Its run holds a lock on lockName for as long as it lives,
// and only then writes its machine's mark to ownerName. They are two files because Windows can't read a locked one.
const (
	stagePrefix = ".errorscape-"
	lockName    = ".lock"
	ownerName   = ".owner"
)

// A lock may not reach across a shared or synchronised folder, and a stage of version 0.1.0 has none. So another
// machine's stage, and one without an owner, count as abandoned only when nothing in them has changed for so long.
const (
	foreignPatience = 30 * 24 * time.Hour
	unownedPatience = 24 * time.Hour
)

// NamePrefix starts the name of each file and folder that the window exports.
const NamePrefix = "errorscape-"

// thisMachine tells it from the others that share a folder, and gives no name away.
func thisMachine() string {
	name, _ := os.Hostname()                // which may be unknown
	id, _ := os.ReadFile("/etc/machine-id") // which only Linux has
	return fmt.Sprintf("%x", sha256.Sum256(append(id, name...)))
}

// occupy marks a stage's folder as in use, until release is called or the process ends.
func occupy(hidden string) (release func()) {
	lock := flock.New(filepath.Join(hidden, lockName), flock.SetFlag(os.O_CREATE|os.O_RDWR))
	locked, _ := lock.TryLock() // some file systems have no locks
	if locked {
		_ = os.WriteFile(filepath.Join(hidden, ownerName), []byte(thisMachine()), 0o600) // or else it is swept later
	}
	return func() { _ = lock.Close() }
}

// sweep removes the abandoned stages in a folder, and in the folders that the window has made there for numbered
// pictures. What it can't read or remove, it leaves.
func sweep(folder string) {
	for _, name := range namesIn(folder) {
		path := filepath.Join(folder, name)
		switch {
		case strings.HasPrefix(name, stagePrefix) && abandoned(path):
			_ = os.RemoveAll(path)
		case strings.HasPrefix(name, NamePrefix) && filepath.Ext(name) == "" && isFolder(path):
			sweep(path)
		}
	}
}

func namesIn(folder string) []string {
	file, err := os.Open(folder)
	if err != nil {
		return nil
	}
	defer file.Close()
	names, _ := file.Readdirnames(0) // some are better than none
	return names
}

// isFolder is false of a link to one.
func isFolder(path string) bool {
	about, err := os.Lstat(path)
	return err == nil && about.IsDir()
}

// abandoned reports whether a path is a stage whose run has ended.
func abandoned(hidden string) bool {
	number := strings.TrimPrefix(filepath.Base(hidden), stagePrefix)
	if !regexp.MustCompile(`^\d+$`).MatchString(number) || !isFolder(hidden) {
		return false
	}
	owner, _ := os.ReadFile(filepath.Join(hidden, ownerName)) // it may have none
	if len(owner) == 0 {
		const leastDigits = 6 // of a random number, where a person would type fewer
		return len(number) >= leastDigits && holdsOneOutput(hidden) && idleFor(hidden, unownedPatience)
	}
	return unlocked(hidden) && (string(owner) == thisMachine() || idleFor(hidden, foreignPatience))
}

func unlocked(hidden string) bool {
	lock := flock.New(filepath.Join(hidden, lockName), flock.SetFlag(os.O_RDWR))
	free, _ := lock.TryLock() // an error proves nothing
	_ = lock.Close()
	return free
}

// holdsOneOutput reports whether a folder has no more than a stage would: one file, or numbered pictures.
func holdsOneOutput(hidden string) bool {
	names := slices.DeleteFunc(namesIn(hidden), func(name string) bool { return name == lockName || name == ownerName })
	return !slices.ContainsFunc(names, func(name string) bool {
		pictured := slices.Contains([]string{".png", ".pdf", ".svg"}, strings.ToLower(filepath.Ext(name)))
		return isFolder(filepath.Join(hidden, name)) || len(names) > 1 && !pictured
	})
}

// idleFor reports whether neither a folder nor any file in it has changed for so long.
func idleFor(folder string, patience time.Duration) bool {
	return !slices.ContainsFunc(append(namesIn(folder), "."), func(name string) bool {
		about, err := os.Lstat(filepath.Join(folder, name))
		return err != nil || time.Since(about.ModTime()) < patience
	})
}
