package encode

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// FFmpeg is the program that makes MP4s.
type FFmpeg struct{ Path string }

// FindFFmpeg takes the ffmpeg on PATH, and checks that it can encode H.264. If it is there and can't, its path comes
// with the error.
func FindFFmpeg(ctx context.Context) (FFmpeg, error) {
	installs := map[string]string{"darwin": "brew install ffmpeg", "windows": "winget install ffmpeg"}
	install := cmp.Or(installs[runtime.GOOS], "Debian and Ubuntu: sudo apt install ffmpeg")
	const otherwise = "or save a .gif or numbered .png frames, which need nothing"

	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		return FFmpeg{}, fmt.Errorf("an MP4 needs ffmpeg, which is not on PATH.\nInstall it (%s), %s",
			install, otherwise)
	}
	var log ffmpegLog
	list := exec.CommandContext(ctx, path, "-v", "level+error", "-encoders")
	list.Stderr = &log
	encoders, err := list.Output()
	if err != nil {
		return FFmpeg{path}, fmt.Errorf("%s does not run: %s.\nInstall another (%s), %s",
			path, log.reason(err), install, otherwise)
	}
	if !slices.Contains(strings.Fields(string(encoders)), "libx264") {
		return FFmpeg{path}, fmt.Errorf("an MP4 needs the encoder libx264, which %s lacks.\nInstall another (%s), %s",
			path, install, otherwise)
	}
	return FFmpeg{path}, nil
}

// ffmpegLog is the standard error of an ffmpeg that runs with -v level+error. That marks ffmpeg's own errors, and so
// tells them from what the system's loader or a library prints there.
type ffmpegLog struct{ strings.Builder }

// firstError is empty if ffmpeg itself has reported none.
func (l *ffmpegLog) firstError() string {
	match := regexp.MustCompile(`\[(?:error|fatal|panic)\] +(\S.*)`).FindStringSubmatch(l.String())
	if match == nil {
		return ""
	}
	return strings.TrimSpace(match[1])
}

// reason explains a failure: by ffmpeg's first error, or else by its cause and the last line that anything printed.
func (l *ffmpegLog) reason(cause error) string {
	if own := l.firstError(); own != "" {
		return own
	}
	text := strings.TrimSpace(l.String())
	if text == "" {
		return cause.Error()
	}
	return fmt.Sprintf("%v, after %q", cause, text[strings.LastIndexByte(text, '\n')+1:])
}
