// Package atomicfile writes files that are either whole or absent, even if the program is stopped or killed.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

// Stage is a hidden folder in which files are completed, one after another, before they take their places beside it.
type Stage struct {
	// lock lets another goroutine discard it, as on Ctrl+C.
	lock           sync.Mutex
	folder, hidden string
	names          []string
	closed         bool
	// release gives up the lock that tells other runs that the folder is in use.
	release func()
	// file is the newest, which may be open still, and writer any other program that is writing it.
	file   *os.File
	writer *os.Process
}

// NewStage makes one for files that belong in a folder, and clears those that killed runs have left there.
func NewStage(folder string) (*Stage, error) {
	sweep(folder)
	hidden, err := os.MkdirTemp(folder, stagePrefix)
	if err != nil {
		return nil, err
	}
	return &Stage{folder: folder, hidden: hidden, release: occupy(hidden)}, nil
}

// Create makes a file that will have a name in the folder. Close it before making the next.
func (s *Stage) Create(name string) (_ *os.File, err error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.closed {
		return nil, fs.ErrClosed
	}
	s.names = append(s.names, name)
	s.file, err = os.Create(filepath.Join(s.hidden, name))
	return s.file, err
}

// SetWriter names a child process that writes the newest file, so that discarding the stage ends it.
func (s *Stage) SetWriter(writer *os.Process) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.writer = writer
	if s.closed {
		s.closeFiles()
	}
}

// Write makes a file and fills it.
func (s *Stage) Write(name string, write func(io.Writer) error) error {
	file, err := s.Create(name)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	err = write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	return cmp.Or(err, file.Close())
}

// Commit puts the files in the place of any older ones, whose permissions they take.
func (s *Stage) Commit() error {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.closed {
		return fs.ErrClosed
	}
	for _, name := range s.names {
		old, err := os.Stat(filepath.Join(s.folder, name))
		if err != nil { // there is nothing to replace
			continue
		}
		if old.IsDir() {
			return fmt.Errorf("%s is a folder", name)
		}
		if err := readyToReplace(filepath.Join(s.hidden, name), old.Mode().Perm()); err != nil {
			return err
		}
	}
	return s.moveTo(s.folder)
}

func (s *Stage) moveTo(folder string) error {
	for _, name := range s.names {
		if err := os.Rename(filepath.Join(s.hidden, name), filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// readyToReplace puts a file on the disk, so that a power cut leaves either it or the older one.
func readyToReplace(path string, permissions fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_ = file.Chmod(permissions) // some file systems have none
	return cmp.Or(file.Sync(), file.Close())
}

// CommitAsNew puts its one file in place under a name that no other has, and returns its path.
func (s *Stage) CommitAsNew() (string, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.closed {
		return "", fs.ErrClosed
	}
	path, err := Claim(filepath.Join(s.folder, s.names[0]), func(path string) error {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		return file.Close()
	})
	if err != nil {
		return "", err
	}
	if err := os.Rename(filepath.Join(s.hidden, s.names[0]), path); err != nil {
		_ = os.Remove(path) // the first error says more
		return "", err
	}
	return path, nil
}

// CommitInNewFolder puts the files in a folder that it makes beside the stage, under a name that no other has, and
// returns its path.
func (s *Stage) CommitInNewFolder(name string) (string, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.closed {
		return "", fs.ErrClosed
	}
	folder, err := Claim(filepath.Join(s.folder, name), func(path string) error { return os.Mkdir(path, 0o777) })
	if err != nil {
		return "", err
	}
	if err := s.moveTo(folder); err != nil {
		_ = os.RemoveAll(folder) // the first error says more
		return "", err
	}
	return folder, nil
}

// Discard removes the stage, with whatever has not been committed.
func (s *Stage) Discard() {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.closed {
		return
	}
	s.closed = true
	s.closeFiles()
	s.release()
	// A virus scanner or an indexer may hold a new file for a moment. What stays is left to a later run's sweep.
	for range 10 {
		if err := os.RemoveAll(s.hidden); err == nil {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// closeFiles leaves no file of the stage open, since Windows removes none that is.
func (s *Stage) closeFiles() {
	if s.writer != nil {
		ended := s.writer.Kill() != nil
		if !ended {
			_, _ = s.writer.Wait() // which fails only if another goroutine has seen its end
		}
	}
	if s.file != nil {
		_ = s.file.Close() // it may be closed already
	}
}

// Claim creates something at a path, or if that is taken, at the first of NAME-2, NAME-3 and so on that is not.
func Claim(path string, create func(path string) error) (string, error) {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	for n := 2; ; n++ {
		if err := create(path); !errors.Is(err, fs.ErrExist) {
			return path, err
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}

// Replace writes a file. An older one stays until the new one is complete.
func Replace(path string, write func(io.Writer) error) error {
	return staged(path, write, (*Stage).Commit)
}

// WriteNew writes a file at a path, or under another name if that is taken, and returns where.
func WriteNew(path string, write func(io.Writer) error) (written string, err error) {
	err = staged(path, write, func(s *Stage) (err error) {
		written, err = s.CommitAsNew()
		return err
	})
	return written, err
}

func staged(path string, write func(io.Writer) error, commit func(*Stage) error) error {
	stage, err := NewStage(filepath.Dir(path))
	if err != nil {
		return CannotWrite(path, err)
	}
	defer stage.Discard()
	if err := stage.Write(filepath.Base(path), write); err != nil {
		return CannotWrite(path, err)
	}
	return CannotWrite(path, commit(stage))
}

// CannotWrite names the file that the user asked for, in place of a temporary one.
func CannotWrite(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
