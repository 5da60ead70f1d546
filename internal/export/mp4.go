package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// FindFFmpeg is the path of the program that makes MP4s.
func FindFFmpeg() (string, error) {
	path, err := exec.LookPath("ffmpeg")
	if err != nil {
		install := map[string]string{"darwin": "brew install ffmpeg", "windows": "winget install ffmpeg"}[runtime.GOOS]
		return "", fmt.Errorf("an MP4 needs ffmpeg, which is not on PATH.\nInstall it (%s), or save a .gif or numbered .png frames, which need nothing", cmp.Or(install, "Debian and Ubuntu: sudo apt install ffmpeg"))
	}
	return path, nil
}

// MP4 is a film that ffmpeg encodes as H.264. Both sides of its size are even. Ending the context kills ffmpeg.
func MP4(ctx context.Context, stage *Stage, name string, size image.Point, fps int) (Film, error) {
	program, err := FindFFmpeg()
	if err != nil {
		return nil, err
	}
	// The staged name is absolute and has a protocol, so that nothing in it can be taken for an option.
	file, err := stage.Create(name)
	if err != nil {
		return nil, err
	}
	path, err := filepath.Abs(file.Name())
	if err = cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	arguments := strings.Fields(fmt.Sprintf(`-v error -xerror -y -f rawvideo -pix_fmt rgb0 -s %dx%d -framerate %d -i pipe:0
		-vf scale=out_color_matrix=bt709:out_range=tv:flags=bilinear+accurate_rnd,format=yuv420p
		-c:v libx264 -preset veryfast -crf 17 -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv
		-movflags +faststart+write_colr -f mp4`, size.X, size.Y, fps))
	m := &mp4{ffmpeg: exec.CommandContext(ctx, program, append(arguments, "file:"+path)...), path: path, name: name}
	m.ffmpeg.Stderr = &m.complaints
	if m.input, err = m.ffmpeg.StdinPipe(); err != nil {
		return nil, err
	}
	if err := m.ffmpeg.Start(); err != nil {
		return nil, errors.New("ffmpeg does not start: " + err.Error())
	}
	stage.Lend(m.ffmpeg.Process)
	return m, nil
}

type mp4 struct {
	ffmpeg     *exec.Cmd
	input      io.WriteCloser
	path, name string
	complaints strings.Builder
	ended      bool
}

func (m *mp4) Add(band Band) error {
	if _, err := m.input.Write(band.Pix); err != nil {
		return cmp.Or(m.Close(), errors.New("ffmpeg stopped before the last frame"))
	}
	return nil
}

// Close takes any complaint for a failure, since some versions of ffmpeg end with status 0 on a full disk.
func (m *mp4) Close() error {
	if m.ended {
		return nil
	}
	m.ended = true
	_ = m.input.Close() // Wait says more
	err := m.ffmpeg.Wait()
	if complaint, _, _ := strings.Cut(strings.TrimSpace(m.complaints.String()), "\n"); complaint != "" {
		return errors.New("ffmpeg failed: " + strings.ReplaceAll(strings.TrimSpace(complaint), "file:"+m.path, m.name))
	}
	if err != nil {
		return fmt.Errorf("ffmpeg failed: %w", err)
	}
	return nil
}
