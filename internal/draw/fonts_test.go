package draw_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"errorscape/internal/draw"
	"errorscape/internal/draw/tessellate"
)

func TestCharactersThatNoFontHasAreNamedOnceTheyAreDrawn(t *testing.T) {
	t.Parallel()
	c := draw.NewCanvas(draw.BuiltinFonts())
	const text = "Été שגיאה خطأ 学习学"
	c.Width(sans(10), text)
	if note, found := c.Complaint(); found {
		t.Errorf("of text that was only measured: %s", note)
	}
	c.Text(sans(10), mgl32.Vec2{}, color.NRGBA{}, text)
	if note, _ := c.Complaint(); note != `The fonts lack "学习"; give one that has those with --font FILE.` {
		t.Errorf("it says %q", note)
	}
	c.Text(draw.Font{Face: draw.Bold, Size: 10}, mgl32.Vec2{}, color.NRGBA{}, text)
	if note, found := c.Complaint(); found {
		t.Errorf("a second time: %s", note)
	}
}

// tableRecord returns a font's directory from just after a table's tag: its checksum, offset and length.
func tableRecord(file []byte, tag string) []byte {
	_, record, _ := bytes.Cut(file, []byte(tag))
	return record
}

// asCollection wraps a font in a .ttc file.
func asCollection(file []byte) []byte {
	header := []byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x10")
	file = slices.Clone(file)
	for i := range int(binary.BigEndian.Uint16(file[4:])) {
		offset := file[12+16*i+8:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+uint32(len(header)))
	}
	return append(header, file...)
}

func TestACollectionGivesItsFirstFont(t *testing.T) {
	t.Parallel()
	file := noto(t, "SansDevanagari")
	want := glyphsOf(fontsWith(t, file).Shape(sans(10), "त्रुटि"))
	if got := glyphsOf(fontsWith(t, asCollection(file)).Shape(sans(10), "त्रुटि")); !slices.Equal(got, want) {
		t.Errorf("the glyphs are %v, want %v", got, want)
	}
}

func TestWhatIsNoFontIsRefused(t *testing.T) {
	t.Parallel()
	file := noto(t, "SansHebrew")
	oversized := slices.Clone(file)
	binary.BigEndian.PutUint32(tableRecord(oversized, "GSUB")[8:], 1<<28)
	symbols := slices.Clone(file)
	maps := symbols[binary.BigEndian.Uint32(tableRecord(symbols, "cmap")[4:]):]
	for i := range int(binary.BigEndian.Uint16(maps[2:])) {
		copy(maps[4+8*i:], "\x00\x03\x00\x00") // Microsoft's encoding for symbols
	}
	for _, c := range []struct {
		file []byte
		want string
	}{
		{[]byte{}, "no .ttf"},
		{[]byte("a,b\n1,2\n"), "no .ttf"},
		{file[:len(file)/2], "no .ttf"},
		{oversized, "no .ttf"},
		{symbols, "font of symbols"},
	} {
		if _, err := draw.NewFonts(c.file); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("the error is %v, want %q", err, c.want)
		}
	}
}

// FuzzFont changes bytes of a real font. It is refused, or else its text can be measured and drawn.
func FuzzFont(f *testing.F) {
	files := [][]byte{noto(f, "SansHebrew"), noto(f, "SansDevanagari")}
	for seed := range uint64(40) {
		f.Add(seed)
	}
	f.Fuzz(func(_ *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		file := slices.Clone(files[seed%2])
		for range 1 + random.IntN(len(file)/200) {
			file[random.IntN(len(file))] = byte(random.Uint32())
		}
		fonts, err := draw.NewFonts(file)
		if err != nil {
			return
		}
		const text = "שָׁלוֹם עוֹלָם क्षत्रिय हिन्दी कर्म"
		fonts.Shape(sans(20), text).OffsetAt(40)
		c := draw.NewCanvas(fonts)
		c.Text(sans(20), mgl32.Vec2{0, 30}, color.NRGBA{A: 255}, text)
		new(tessellate.Builder).Build(c.List(), image.Rect(0, 0, 400, 50), func(tessellate.Batch) {})
	})
}

func TestGoroutinesMayShareFontsWhileTheCacheTurnsOver(t *testing.T) {
	t.Parallel()
	fonts := draw.BuiltinFonts()
	digit := fonts.Width(sans(10), "0")
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			c := draw.NewCanvas(fonts)
			for i := range 3000 {
				text := strconv.Itoa(100000*(worker+1) + i)
				if got := fonts.Width(sans(10), text); !near(got, 6*digit) {
					t.Errorf("%s is %v wide, want %v", text, got, 6*digit)
					return
				}
			}
			c.Text(sans(10), mgl32.Vec2{}, color.NRGBA{}, "خطأ 学"+strconv.Itoa(worker))
			c.Complaint()
		})
	}
	group.Wait()
}
