package scene

import "errors"

// ErrInvalid is in the chain of every error that lies with the user's input, not with the machine.
var ErrInvalid = errors.New("invalid input")

// Invalid marks an error as [ErrInvalid], and keeps its words.
func Invalid(err error) error { return invalid{err} }

type invalid struct{ error }

func (e invalid) Unwrap() []error { return []error{e.error, ErrInvalid} }
