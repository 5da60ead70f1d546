package plot

import "github.com/go-gl/mathgl/mgl32"

// mostExits is how many places a trail remembers at which its path leaves the plot.
const mostExits = 8

// pen draws strides as segments, and is lifted wherever they are outside the plot.
type pen struct {
	// shortest is the length up to which moves are merged.
	shortest float32
	segments [][2]mgl32.Vec4
	exits    []Exit
	down     bool
	last     mgl32.Vec4
}

// trace draws a stride from one share to another, in so many equal pieces.
func (p *pen) trace(s stride, enter, leave float64, pieces int) {
	if !p.down || enter > 0 {
		p.down = false
		p.moveTo(s, enter, enter, s.at(enter))
	}
	from := enter
	for piece := 1; piece <= pieces; piece++ {
		to := mix(enter, leave, float64(piece)/float64(pieces))
		p.moveTo(s, from, to, s.at(to))
		if piece == pieces && leave < 1 && p.down {
			p.leave(s, leave, from)
		}
		from = to
	}
}

// moveTo goes on from one share of a stride to another, at which it is at end.
func (p *pen) moveTo(s stride, from, to float64, end mgl32.Vec4) {
	switch inside := s.holds(end.Vec3()); {
	case inside && p.down:
		if end.Sub(p.last).Vec3().Len() >= p.shortest {
			p.lineTo(end)
		}
	case inside:
		p.last = end
		p.down = true
		if from < to {
			p.last = s.at(s.edge(to, from))
			p.lineTo(end)
		}
	case p.down && isHole(end[2]): // which the step leaps
		p.lineTo(s.at(s.edge(from, to)))
		p.down = false
	case p.down:
		p.leave(s, s.edge(from, to), from)
	}
}

// startAt puts the pen down exactly at a position in the plot. It draws whatever it has merged on the way there.
func (p *pen) startAt(start mgl32.Vec4) {
	if p.down {
		p.lineTo(start)
	}
	p.last = start
	p.down = true
}

func (p *pen) lineTo(end mgl32.Vec4) {
	if end.Vec3() != p.last.Vec3() { // a lone point in a hole is no line
		p.segments = append(p.segments, [2]mgl32.Vec4{p.last, end})
	}
	p.last = end
}

// leave ends the line at a share of a stride, where it goes out of the plot, coming from an earlier share.
func (p *pen) leave(s stride, share, earlier float64) {
	at, before := s.at(share), s.at(earlier).Vec3()
	if at.Vec3().Sub(before).Len() < 1e-4 { // as at a start on the edge
		before = at.Vec3().Mul(0.99)
	}
	p.lineTo(at)
	p.down = false
	p.exits = append(p.exits[:min(len(p.exits), mostExits-1)], Exit{float64(s.step) + share, at.Vec3(), before})
}

// edge returns the last share of a stride that is still inside, between one that is and one that is not.
func (s stride) edge(inside, outside float64) float64 {
	return bisect(inside, outside, 10, func(share float64) bool { return s.holds(s.at(share).Vec3()) })
}
