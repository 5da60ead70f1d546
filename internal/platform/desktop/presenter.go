package desktop

import "errorscape/internal/picture"

// output is where pictures are shown.
type output interface {
	// prepare starts on a picture, and does not wait for the driver.
	prepare(*picture.Picture) error
	show(*picture.Picture) error
}

// presenter shows pictures in order. It keeps a run of drafts one frame behind, so that a software renderer paints each
// while the next is composed.
type presenter struct {
	output output
	// pending is prepared and not yet shown, or nil.
	pending *picture.Picture
	// drafting says that the last picture was a draft.
	drafting bool
}

// present shows a picture, now or at the next call of either method.
func (p *presenter) present(next *picture.Picture) error {
	inRun := p.drafting && next.Draft
	p.drafting = next.Draft
	if !inRun || p.pending != nil && p.pending.Size != next.Size {
		p.pending = nil // which this one replaces
		return p.output.show(next)
	}
	if err := p.flush(); err != nil {
		return err
	}
	p.pending = next
	return p.output.prepare(next)
}

// flush shows any picture that is pending.
func (p *presenter) flush() error {
	pending := p.pending
	if pending == nil {
		return nil
	}
	p.pending = nil
	return p.output.show(pending)
}
