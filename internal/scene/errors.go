package scene

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"errorscape/internal/scene/tomltext"
)

// ErrInvalid is in the chain of every error that lies with the user's input, and not with the machine.
var ErrInvalid = errors.New("invalid input")

// Invalid marks an error as [ErrInvalid], and keeps its words.
func Invalid(err error) error { return invalidError{err} }

type invalidError struct{ error }

func (e invalidError) Unwrap() []error { return []error{e.error, ErrInvalid} }

// keyError is an error at one place of a scene, as package tomltext spells it.
type keyError struct {
	place string
	err   error
}

func (e keyError) Error() string {
	place := regexp.MustCompile(`#(\d+)\.`).ReplaceAllString(e.place, " $1: ")
	place = strings.Replace(place, BesideKey+"#", BesideKey+" ", 1)
	return strings.Replace(place, "#", ", row ", 1) + ": " + e.err.Error()
}

// At says which key an error is about, and passes nil on. Any place that the error already has lies within that key.
func At(key string, err error) error {
	if err == nil {
		return nil
	}
	if inner, placed := errors.AsType[keyError](err); placed {
		return keyError{key + "." + inner.place, inner.err}
	}
	return keyError{key, err}
}

// AtItem is [At] for one entry of a list. The index counts from 0.
func AtItem(list string, index int, err error) error { return At(tomltext.Item(list, index), err) }

// WithoutPlace takes from an error the key that [At] gave it, for a message about a flag or a control.
func WithoutPlace(err error) error {
	if inner, placed := errors.AsType[keyError](err); placed {
		return inner.err
	}
	return err
}

// WithLine adds to an error from [At] the line of its key, or of the nearest table around it that the text has.
func WithLine(err error, text []byte) error {
	inner, placed := errors.AsType[keyError](err)
	if !placed {
		return err
	}
	offset, found := tomltext.PlacesIn(text).Nearest(inner.place)
	if !found {
		return err
	}
	return fmt.Errorf("line %d: %w", tomltext.LineAt(text, offset), err)
}
