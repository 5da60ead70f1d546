package canvas

import (
	"image/color"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Block is a name set on as many close lines as it needs.
type Block struct {
	Font  Font
	Lines []string
	Width float32
	// Cut says that the end of the name is missing.
	Cut bool
}

// Pitch is the distance between the baselines of a [Block].
func (f Font) Pitch() float32 { return 1.12 * f.Size }

// Size is the room that the block takes.
func (b Block) Size() mgl32.Vec2 { return mgl32.Vec2{b.Width, float32(len(b.Lines)) * b.Font.Pitch()} }

// Fit sets a name in some room, which always holds one line. It wraps the name, then shrinks
// it to two thirds of its size, then breaks its words, and only then cuts it short.
func (c *Canvas) Fit(f Font, name string, room mgl32.Vec2) Block {
	width := c.Width(f, name)
	if width <= room[0] {
		return Block{Font: f, Lines: []string{name}, Width: width}
	}
	full := f.Size
	var lines []string
	var most int
	for _, share := range []float32{1, 0.92, 0.85, 0.78, 0.72, 0.66} {
		f.Size = share * full
		lines, most = c.Wrap(f, name, room[0]), max(int(room[1]/f.Pitch()+0.01), 1)
		tooWide := func(piece string) bool { return c.Width(f, piece) > room[0] }
		if len(lines) <= most && !slices.ContainsFunc(pieces(name), tooWide) {
			return c.block(f, c.evened(f, name, lines))
		}
	}
	cut := len(lines) > most
	if cut {
		lines = append(lines[:most-1], c.Shorten(f, lines[most-1]+"…", room[0]))
	}
	block := c.block(f, lines)
	block.Cut = cut
	return block
}

func (c *Canvas) block(f Font, lines []string) Block {
	b := Block{Font: f, Lines: lines}
	for _, line := range lines {
		b.Width = max(b.Width, c.Width(f, line))
	}
	return b
}

// evened is as many lines, of more nearly the same length.
func (c *Canvas) evened(f Font, name string, lines []string) []string {
	if len(lines) < 2 {
		return lines
	}
	longestWord := c.block(f, strings.Fields(name)).Width
	width := max(1.15*c.Width(f, name)/float32(len(lines)), longestWord)
	even := c.Wrap(f, name, width)
	if len(even) == len(lines) && width < c.block(f, lines).Width {
		return even
	}
	return lines
}

// pieces is the parts of a text between which a line breaks well: words, and those within a name such as val_loss.
func pieces(text string) (parts []string) {
	start := 0
	for i, char := range text {
		if strings.ContainsRune(" _-/", char) || unspaced(char) && i > start {
			end := i + len(string(char))
			parts, start = append(parts, text[start:end]), end
		}
	}
	return append(parts, text[start:])
}

// breakWord breaks a word between its pieces, and within any that is wider than a line.
func (c *Canvas) breakWord(f Font, word string, width float32) []string {
	if c.Width(f, word) <= width {
		return []string{word}
	}
	lines := []string{""}
	add := func(part string) {
		last := len(lines) - 1
		if lines[last] == "" || c.Width(f, lines[last]+part) <= width {
			lines[last] += part
		} else {
			lines = append(lines, part)
		}
	}
	for _, piece := range pieces(word) {
		if c.Width(f, piece) <= width {
			add(piece)
			continue
		}
		for _, char := range piece {
			add(string(char))
		}
	}
	return lines
}

// DrawBlock draws a block with its middle at a point's height, and aligned to the point.
func (c *Canvas) DrawBlock(b Block, at mgl32.Vec2, align float32, paint color.NRGBA) {
	for i, line := range b.Lines {
		below := (float32(i) - float32(len(b.Lines)-1)/2) * b.Font.Pitch()
		c.Label(b.Font, at.Add(mgl32.Vec2{0, below}), align, paint, line)
	}
}

// Turned has draw draw around an origin, and then moves that to a point and turns it to read along a unit direction.
// [Canvas.OnText] is told only of the square in the middle of a line that is turned.
func (c *Canvas) Turned(at, direction mgl32.Vec2, draw func(origin mgl32.Vec2)) {
	// ImGui leaves out the glyphs beyond the clipping rectangle, so they are made in the middle of that.
	lo, hi := c.list.ClipRectMin(), c.list.ClipRectMax()
	origin := mgl32.Vec2{round((lo.X + hi.X) / 2), round((lo.Y + hi.Y) / 2)}
	turn := mgl32.Mat2{direction[0], direction[1], -direction[1], direction[0]}
	moved := func(point mgl32.Vec2) mgl32.Vec2 { return at.Add(turn.Mul2x1(point.Sub(origin))) }
	report := c.OnText
	if report != nil {
		c.OnText = func(text string, r Rect) { report(text, Around(moved(r.Centre()), mgl32.Vec2{r.H(), r.H()})) }
	}
	first := len(c.vertices())
	draw(origin)
	for i, added := 0, c.vertices()[first:]; i < len(added); i++ {
		added[i].at = moved(added[i].at)
	}
	c.OnText = report
}
