package draw

import "github.com/go-gl/mathgl/mgl32"

// Motion is a rigid motion of the plane: it turns the x axis to a unit Direction, and then moves the origin to Origin.
type Motion struct{ Origin, Direction mgl32.Vec2 }

// Identity is the motion that moves nothing.
func Identity() Motion { return Motion{Direction: mgl32.Vec2{1, 0}} }

// Turns reports whether the motion is more than a shift.
func (m Motion) Turns() bool { return m.Direction != Identity().Direction }

// Turn applies the motion to a vector, which has a direction but no place.
func (m Motion) Turn(v mgl32.Vec2) mgl32.Vec2 {
	cos, sin := m.Direction[0], m.Direction[1]
	return mgl32.Vec2{cos*v[0] - sin*v[1], sin*v[0] + cos*v[1]}
}

// Apply moves a point.
func (m Motion) Apply(point mgl32.Vec2) mgl32.Vec2 { return m.Origin.Add(m.Turn(point)) }

// After is the motion that does inner first, and then m.
func (m Motion) After(inner Motion) Motion {
	return Motion{Origin: m.Apply(inner.Origin), Direction: m.Turn(inner.Direction)}
}
