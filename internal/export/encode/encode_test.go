package encode_test

import (
	"bufio"
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"errorscape/internal/draw/theme"
	"errorscape/internal/export/encode"
	"errorscape/internal/files/atomicfile"
	"errorscape/internal/files/scenepng"
	"errorscape/internal/tests/fixture"
)

// encoded is the file that an encoder makes of some bands.
func encoded(t *testing.T, begin func(*atomicfile.Stage) (encode.Encoder, error), bands ...*image.RGBA) []byte {
	t.Helper()
	folder := t.TempDir()
	stage, err := atomicfile.NewStage(folder)
	if err != nil {
		t.Fatal(err)
	}
	encoder, err := begin(stage)
	if err != nil {
		t.Fatal(err)
	}
	encoder = encode.Pipelined(encoder, 1)
	for _, band := range bands {
		err = cmp.Or(err, encoder.Add(encode.Band{RGBA: band, Scene: []byte("η = 2")}))
	}
	err = cmp.Or(err, encoder.Close(), stage.Commit())
	file, readErr := os.ReadFile(filepath.Join(folder, "file"))
	if err := cmp.Or(err, readErr); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestTheStandardLibraryReadsAPNGAsItWasDrawn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, transparent := range []bool{false, true} {
		want := image.NewRGBA(image.Rect(0, 0, 701, 300))
		for i := range len(want.Pix) / 4 {
			c := color.NRGBA{uint8(random.Int()), uint8(random.Int()), uint8(i), 255}
			if transparent {
				c.A = uint8(random.Int())
			}
			want.Set(i%701, i/701, c)
		}
		var bands []*image.RGBA
		for top := 0; top < 300; top += 280 { // which is three strips, and then one
			bands = append(bands, image.NewRGBA(image.Rect(0, top, 701, min(top+280, 300))))
			copy(bands[len(bands)-1].Pix, want.Pix[top*want.Stride:])
		}
		file := encoded(t, func(stage *atomicfile.Stage) (encode.Encoder, error) {
			create := func(int) (io.WriteCloser, error) { return stage.Create("file") }
			return encode.NewPNG(create, want.Rect.Size(), 144, transparent), nil
		}, bands...)
		decoded, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		got := image.NewRGBA(want.Rect)
		draw.Draw(got, got.Rect, decoded, image.Point{}, draw.Src)
		for i := range got.Pix {
			if gap := int(got.Pix[i]) - int(want.Pix[i]); gap != 0 && (!transparent || gap < -1 || gap > 1) {
				t.Fatalf("byte %d is %d, want %d", i, got.Pix[i], want.Pix[i])
			}
		}
		packed, err := scenepng.Find(bufio.NewReader(bytes.NewReader(file)))
		if err != nil {
			t.Fatal(err)
		}
		if text, err := io.ReadAll(packed); string(text) != "η = 2" {
			t.Errorf("the scene is %q, %v", text, err)
		}
	}
}

// shadedMap has viridis from left to right, darker towards its foot, over a white strip with a red square in it.
func shadedMap(square int) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 512, 160))
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	red := image.NewUniform(color.RGBA{255, 106, 61, 255})
	draw.Draw(picture, image.Rect(square, 140, square+8, 148), red, image.Point{}, draw.Src)
	colours := theme.MapNamed("viridis")
	for i := range 512 * 128 {
		picture.Set(i%512, i/512, theme.Mix(colours.At(float32(i%512)/511), color.NRGBA{A: 255}, float32(i/512)/400))
	}
	return picture
}

func TestAGIFLoopsKeepsTimeAndNeitherBandsNorFlickers(t *testing.T) {
	var frames []*image.RGBA
	for i := range 31 {
		frames = append(frames, shadedMap(10*min(i, 28)))
	}
	file := encoded(t, func(stage *atomicfile.Stage) (encode.Encoder, error) {
		return encode.NewGIF(stage, "file", frames[:1], 30)
	}, frames...)
	decoded, err := gif.DecodeAll(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if len(decoded.Image) != 31 || decoded.LoopCount != 0 {
		t.Fatalf("%d frames, with a loop count of %d", len(decoded.Image), decoded.LoopCount)
	}
	screen, elapsed := image.NewRGBA(frames[0].Rect), 0
	for i, frame := range decoded.Image {
		if late := float64(elapsed) - float64(100*i)/30; math.Abs(late) > 0.5 {
			t.Errorf("frame %d is %v hundredths of a second late", i, late)
		}
		if i > 0 && i < 29 && frame.Rect.Min.Y < 140 {
			t.Errorf("frame %d repaints %v, where nothing has moved", i, frame.Rect)
		}
		draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		elapsed += decoded.Delay[i]
		strip := image.Rect(0, 128, 512, 160)
		if fixture.Changed(screen, frames[i], strip) > 0 || screen.RGBAAt(0, 159) != frames[i].RGBAAt(0, 159) {
			t.Fatalf("frame %d has a wrong square or ground", i)
		}
	}
	// The eye sees the mean of a few pixels, in which a band's edge would be an error of several levels.
	squares := 0.0
	for block := range 128 * 32 * 3 {
		gap := 0.0
		for i := range 16 {
			at := screen.PixOffset(block/3%128*4+i%4, block/3/128*4+i/4) + block%3
			gap += (float64(screen.Pix[at]) - float64(frames[0].Pix[at])) / 16
		}
		squares += gap * gap / (128 * 32 * 3)
	}
	if math.Sqrt(squares) > 1 {
		t.Errorf("blocks of 4×4 are %.2f levels off", math.Sqrt(squares))
	}
}
