//go:build !windows && !darwin

package clipboard

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// selection is one copy. On X11 its owner hands it to each program that pastes, until something else is copied.
//
// golang.design/x/clipboard sends it in one request, which holds no more than 256 kB.
type selection struct {
	// conn is not GLFW's, so that a paste and a frame never wait for each other.
	conn *xgb.Conn
	png  []byte

	clipboard, targets, imagePNG xproto.Atom
}

func setPicture(png []byte) error {
	xgb.Logger.SetOutput(io.Discard) // which complains of a display that needs no password
	conn, err := xgb.NewConn()
	if err != nil {
		return err
	}
	s := &selection{conn: conn, png: png}
	if err := s.own(); err != nil {
		conn.Close()
		return err
	}
	go s.serve()
	return nil
}

func (s *selection) own() error {
	atoms := map[string]*xproto.Atom{"CLIPBOARD": &s.clipboard, "TARGETS": &s.targets, "image/png": &s.imagePNG}
	for name, atom := range atoms {
		reply, err := xproto.InternAtom(s.conn, false, uint16(len(name)), name).Reply()
		if err != nil {
			return err
		}
		*atom = reply.Atom
	}
	window, err := xproto.NewWindowId(s.conn)
	if err != nil {
		return err
	}
	root := xproto.Setup(s.conn).DefaultScreen(s.conn).Root
	xproto.CreateWindow(s.conn, 0, window, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil)
	xproto.SetSelectionOwner(s.conn, window, s.clipboard, xproto.TimeCurrentTime)
	reply, err := xproto.GetSelectionOwner(s.conn, s.clipboard).Reply()
	if err == nil && reply.Owner != window {
		return errors.New("another program is holding the clipboard")
	}
	return err
}

func (s *selection) serve() {
	defer s.conn.Close()
	for {
		event, err := s.conn.WaitForEvent()
		if event == nil && err == nil { // the display has gone
			return
		}
		switch e := event.(type) {
		case xproto.SelectionRequestEvent:
			s.answer(e)
		case xproto.SelectionClearEvent:
			return
		}
	}
}

// answer fills the property that a program has named, or refuses.
func (s *selection) answer(request xproto.SelectionRequestEvent) {
	reply := xproto.SelectionNotifyEvent{
		Time: request.Time, Requestor: request.Requestor, Selection: request.Selection, Target: request.Target,
		Property: cmp.Or(request.Property, request.Target), // as the ICCCM has it for a program that names none
	}
	if err := s.convert(reply); err != nil {
		reply.Property = xproto.AtomNone
	}
	// It fails if that program has ended. The wait keeps the reply from being lost when the connection closes.
	_ = xproto.SendEventChecked(s.conn, false, request.Requestor, 0, string(reply.Bytes())).Check()
}

func (s *selection) convert(to xproto.SelectionNotifyEvent) error {
	switch to.Target {
	case s.targets:
		list := make([]byte, 8)
		xgb.Put32(list, uint32(s.targets))
		xgb.Put32(list[4:], uint32(s.imagePNG))
		return s.store(to, xproto.AtomAtom, 32, list)
	case s.imagePNG:
		return s.store(to, s.imagePNG, 8, s.png)
	}
	return errors.ErrUnsupported
}

// store sets a property to items of so many bits, in pieces. A request's length is limited, and a property's is not.
func (s *selection) store(to xproto.SelectionNotifyEvent, kind xproto.Atom, bits byte, data []byte) error {
	const header = 24
	longest := 4*int(xproto.Setup(s.conn).MaximumRequestLength) - header
	mode := byte(xproto.PropModeReplace)
	for piece := range slices.Chunk(data, longest) {
		items := uint32(8 * len(piece) / int(bits))
		change := xproto.ChangePropertyChecked(s.conn, mode, to.Requestor, to.Property, kind, bits, items, piece)
		if err := change.Check(); err != nil {
			return err
		}
		mode = xproto.PropModeAppend
	}
	return nil
}
