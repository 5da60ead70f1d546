package encode

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"errorscape/internal/files/atomicfile"
	"errorscape/internal/parallel"
)

// colourTags say what [toYCbCr] makes. Since 7.1, ffmpeg takes a file's tags from its frames, whatever its flags say.
// The transfer stays sRGB's: a player that is told BT.709's shows a movie paler than its still.
const colourTags = "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"

// x264Settings is the quickest preset, with deblocking put back for the sake of smooth slopes.
// A fine first frame serves all that stands still.
const x264Settings = "-preset ultrafast -qp 21 -x264-params deblock=0,0:ipratio=2.5"

// NewMP4 starts ffmpeg on an H.264 movie, both of whose sides are even. Ending the context kills ffmpeg.
func (f FFmpeg) NewMP4(
	ctx context.Context, stage *atomicfile.Stage, name string, size image.Point, fps int,
) (Encoder, error) {
	// The staged name is absolute and has a protocol, so that nothing in it can be taken for an option.
	file, err := stage.Create(name)
	if err != nil {
		return nil, err
	}
	path, err := filepath.Abs(file.Name())
	if err := cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	arguments := strings.Fields(fmt.Sprintf(`-v level+error -xerror -y
		-f rawvideo -pix_fmt yuv420p -s %dx%d -framerate %d -i pipe:0
		-vf %s -c:v libx264 %s -threads %d
		-movflags +faststart+write_colr -f mp4`, size.X, size.Y, fps, colourTags, x264Settings, parallel.Spare()))
	arguments = append(arguments, "file:"+path)
	m := &mp4Encoder{ffmpeg: exec.CommandContext(ctx, f.Path, arguments...), path: path, name: name}
	m.frame = make([]byte, ycbcrSize(size))
	m.ffmpeg.Stderr = &m.log
	m.input, err = m.ffmpeg.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := m.ffmpeg.Start(); err != nil {
		return nil, errors.New("ffmpeg does not start: " + err.Error())
	}
	parallel.LowerProcess(m.ffmpeg.Process) // or a software renderer's threads would wait for each other
	stage.SetWriter(m.ffmpeg.Process)
	return m, nil
}

type mp4Encoder struct {
	ffmpeg     *exec.Cmd
	input      io.WriteCloser
	path, name string
	log        ffmpegLog
	// frame holds the pixels that were last added, which are converted. That is nil before the first.
	frame     []byte
	converted *image.RGBA
	// ended says that ffmpeg has been waited for.
	ended bool
}

// Add takes a whole frame.
func (m *mp4Encoder) Add(band Band) error {
	if band.RGBA != m.converted {
		toYCbCr(m.frame, band.RGBA, m.converted)
		m.converted = band.RGBA
	}
	if _, err := m.input.Write(m.frame); err != nil {
		return cmp.Or(m.wait(), errors.New("ffmpeg stopped before the last frame"))
	}
	return nil
}

func (m *mp4Encoder) Close() error {
	if m.ended {
		return nil
	}
	err := m.wait()
	if m.converted == nil {
		return nil // the caller's reason for giving no frame says more
	}
	if err != nil {
		return err
	}
	if err := checkWholeMP4(m.path); err != nil {
		return m.failure(err)
	}
	return nil
}

// wait does not trust the status alone, since some versions of ffmpeg end with 0 on a full disk.
func (m *mp4Encoder) wait() error {
	m.ended = true
	_ = m.input.Close() // Wait says more
	err := m.ffmpeg.Wait()
	if err != nil || m.log.firstError() != "" {
		return m.failure(err)
	}
	return nil
}

func (m *mp4Encoder) failure(cause error) error {
	return errors.New("ffmpeg failed: " + strings.ReplaceAll(m.log.reason(cause), "file:"+m.path, m.name))
}

// checkWholeMP4 checks that a file's boxes end where it does, and that they include the index and the frames.
func checkWholeMP4(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	incomplete := errors.New("its file is incomplete")
	found := map[string]bool{}
	for at := int64(0); at < info.Size(); {
		kind, size := readBoxHeader(io.NewSectionReader(file, at, info.Size()-at))
		if size < 8 || size > info.Size()-at {
			return incomplete
		}
		found[kind] = true
		at += size
	}
	if !found["moov"] || !found["mdat"] {
		return incomplete
	}
	return nil
}

// readBoxHeader gives a size of 0 if the header is cut short, as ffmpeg does to a box that it has yet to finish.
func readBoxHeader(box io.Reader) (kind string, size int64) {
	var header struct {
		Size uint32
		Kind [4]byte
	}
	if err := binary.Read(box, binary.BigEndian, &header); err != nil {
		return "", 0
	}
	size = int64(header.Size)
	if size == 1 { // the true size follows, in 64 bits
		if err := binary.Read(box, binary.BigEndian, &size); err != nil {
			return "", 0
		}
	}
	return string(header.Kind[:]), size
}
