// Package ride starts and ends the window's ride behind the selected ball, and keeps it free of cuts.
package ride

import (
	"errorscape/internal/app/live"
	"errorscape/internal/app/navigation"
	"errorscape/internal/app/notice"
	"errorscape/internal/app/paths"
	"errorscape/internal/app/playback"
	"errorscape/internal/app/viewport"
	"errorscape/internal/figure"
)

// longestSkip is the share of the timeline by which the clock may jump before the camera has to glide after it.
const longestSkip = 0.04

// Rider has the navigator follow the selected ball.
type Rider struct {
	Figure    *live.Figure
	Viewport  *viewport.Viewport
	Navigator *navigation.Navigator
	Player    *playback.Player
	Paths     *paths.Paths
	Notices   *notice.Board
	// FlyingKeys are let go when a ride starts, or one that is still held would end it at once.
	FlyingKeys navigation.FlyingKeys

	// last is what the last frame showed.
	last subject
	// share is that of [Rider.Share].
	share float64
}

// subject is what decides where a ride's camera is.
type subject struct {
	prepared *figure.Prepared
	path     figure.Selection
	fraction float64
}

// Riding reports whether the camera is following a ball, or on its way to one.
func (r *Rider) Riding() bool {
	view, found := r.Navigator.Preset()
	return found && view.Follow && len(r.Figure.Plot.Landscape.Paths) > 0
}

// Obstacle returns why no ride can start, or "" if one can.
func (r *Rider) Obstacle() string {
	path, found := r.Paths.Selected()
	switch {
	case r.Riding():
	case !found:
		return "There is no ball to ride with; double-click the surface to start one"
	case len(r.Figure.Plot.Landscape.Paths) == 0:
		return "The first plot leads a ride, and has no ball; put another first on the Plots page of Edit"
	case path.Hidden:
		return "The selected path is hidden; show it, or select another"
	case r.Viewport.FullPanel:
		return "The panel fills the window, and hides the ride"
	}
	return ""
}

// Toggle starts a ride, which sets the balls going unless they wait for a lesson. Or it ends one, and goes back to
// the whole plot as it was seen before.
func (r *Rider) Toggle() {
	if why := r.Obstacle(); why != "" {
		r.Notices.Show(why)
		return
	}
	view := navigation.Overview(r.Navigator.Camera(r.Figure.Figure, r.Viewport.Layout))
	view.Follow = !r.Riding()
	clear(r.FlyingKeys)
	r.Navigator.GoTo(view)
	r.Navigator.Glide()
	if view.Follow && !r.Player.Moving() && !r.Figure.Panel.FollowsBall() {
		r.Player.Toggle()
	}
}

// Update has the camera glide over to another ball, path or moment. Call it once a frame, before the camera moves.
func (r *Rider) Update() {
	before := r.last
	r.last = subject{prepared: r.Figure.Prepared, path: r.Paths.Selection(), fraction: r.Player.Fraction()}
	if view, _ := r.Navigator.Preset(); view.Follow && !r.Riding() { // the last ball has been removed
		r.Navigator.GoTo(view.OfWholePlot())
		r.Navigator.Glide()
	}
	if !r.Riding() || before.prepared == nil || r.Navigator.InFlight() {
		return
	}
	skip := r.last.fraction - before.fraction
	jumped := !r.Player.Scrubbing() && (skip < -longestSkip || skip > longestSkip && !r.Player.Moving())
	if jumped || r.last.path != before.path || r.last.prepared != before.prepared {
		r.Navigator.Glide()
	}
}

// Share lets some time pass, and returns a frame's [figure.Frame.Riding]. The camera rides in the first plot, and
// the other plots leave it for their own balls in about the time of its glide.
func (r *Rider) Share(seconds float64) float32 {
	const glideSeconds = 1.2
	if !r.Riding() {
		seconds = -seconds
	}
	r.share = min(max(r.share+seconds/glideSeconds, 0), 1)
	return float32(r.share)
}

// Settling reports whether the next frame has another [Rider.Share], and there are plots that show it.
func (r *Rider) Settling() bool {
	return len(r.Figure.Plots) > 1 && (r.Riding() && r.share < 1 || !r.Riding() && r.share > 0)
}
