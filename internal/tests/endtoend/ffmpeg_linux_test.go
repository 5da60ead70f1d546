package endtoend_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// writeProgram puts a shell script in a folder.
func writeProgram(t *testing.T, folder, name, script string) {
	t.Helper()
	// A child that another test forked meanwhile would hold the file open, and Linux would refuse to run it.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+script+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
}

// pathWithFFmpeg sets a PATH whose ffmpeg is a script. There $real is the true one, and $output the file to write.
func pathWithFFmpeg(t *testing.T, script string) string {
	t.Helper()
	program, err := exec.LookPath("ffmpeg")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	names := fmt.Sprintf("real=%q\nfor output; do :; done\noutput=${output#file:}\n", program)
	writeProgram(t, folder, "ffmpeg", names+script)
	return "PATH=" + folder + ":" + os.Getenv("PATH")
}

const withoutLibx264 = `"$real" "$@" | grep -v libx264`

func TestALoadersWarningDoesNotDiscardAMovie(t *testing.T) {
	t.Parallel()
	// The loader itself says "ERROR: ld.so: object 'absent.so' … cannot be preloaded", and goes on.
	s := newShell(t, pathWithFFmpeg(t, `LD_PRELOAD=absent.so exec "$real" "$@"`))
	s.run("render -o a.mp4 --size 64x64 --seconds 1")
	s.probe("a.mp4", "nb_read_frames=30")
}

// With so old an OpenGL, any drawing would have failed first.
func TestAnFFmpegThatCanMakeNoMP4IsFoundOutBeforeDrawing(t *testing.T) {
	t.Parallel()
	s := newShell(t, append(oldOpenGL(), pathWithFFmpeg(t, withoutLibx264))...)
	s.refuses("render -o a.mp4", 1, "needs the encoder libx264")
	if info := s.run("info"); !strings.Contains(info, "ffmpeg, which can make no MP4") {
		t.Errorf("info says %q", info)
	}
	broken := pathWithFFmpeg(t, "echo 'error while loading shared libraries: libx264.so' >&2; exit 127")
	newShell(t, append(oldOpenGL(), broken)...).refuses("render -o a.mp4", 1, "loading shared libraries")
}
