package store

import "errorscape/internal/loaded"

// Keeper keeps what a window leaves for the next one: in the [StateFolder], or in a web page's address and history.
type Keeper interface {
	// Keep holds a source's edited scene under an entry, and Remove drops that. The effort is about how many edits
	// it took.
	Keep(entry Entry, source Source, s loaded.Scene, effort int) error
	Remove(entry Entry) error
	// KeepLast holds the scene that is on show.
	KeepLast(source Source, s loaded.Scene) error
	// Recent lists what earlier windows have left.
	Recent() []Kept
	HintDismissed() bool
	DismissHint() error
}

// StateFolder is the [Keeper] of a desktop.
type StateFolder struct{}
