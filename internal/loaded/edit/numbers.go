package edit

import (
	"fmt"
	"slices"
	"strings"

	"errorscape/internal/loaded"
	"errorscape/internal/scene"
)

// SetNumbers changes the network of a scene that has [loaded.Scene.Numbers], and checks the result.
func SetNumbers(s loaded.Scene, changes ...scene.Change) (_ loaded.Scene, err error) {
	s.Scene, err = s.Numbers().WithNumbers(changes...)
	return s, err
}

// SetNumbersFor is [SetNumbers] for one path, which need not exist. A parameter or a rate that the path gives itself
// is changed there. A range grows to keep the path's start in the plot.
func SetNumbersFor(s loaded.Scene, path int, changes ...scene.Change) (_ loaded.Scene, err error) {
	s.Scene, err = s.Numbers().WithNumbersFor(path, changes...)
	return s, err
}

// SetGuestNumbers changes the network of [loaded.Scene.Guest].
func SetGuestNumbers(s loaded.Scene, changes ...scene.Change) (loaded.Scene, error) {
	numbers := s.Guest().Numbers()
	set := map[string]float64{}
	for name, value := range s.Lesson.Set {
		q, _ := numbers.Quantity(name) // which is valid
		set[scene.Name(q)] = value
	}
	for _, change := range changes {
		set[scene.Name(change.Of)] = change.Value
	}
	s.Lesson.Set = set
	_, err := s.CheckedGuest()
	return s, err
}

// Assignment gives a value to a number that is named as in a scene file.
type Assignment struct {
	Name  string
	Value float64
}

// SetNamed changes a formula's parameters, or a network and the start of its first path with it.
// It refuses two assignments to the same number.
func SetNamed(s loaded.Scene, assignments []Assignment) (loaded.Scene, error) {
	switch {
	case len(assignments) == 0:
		return s, nil
	case s.Numbers() != nil:
		return setNamedNumbers(s, assignments)
	case s.Equation() != nil:
		return setNamedParameters(s, assignments)
	}
	return s, fmt.Errorf("the numbers of %s are in its files, and cannot be set", s.Traits().Name)
}

func setNamedNumbers(s loaded.Scene, assignments []Assignment) (loaded.Scene, error) {
	var changes []scene.Change
	for _, a := range assignments {
		number, err := s.Numbers().Quantity(a.Name)
		if err != nil {
			return s, err
		}
		if slices.ContainsFunc(changes, func(c scene.Change) bool { return c.Of == number }) {
			return s, errGivenTwice(scene.Name(number))
		}
		changes = append(changes, scene.Change{Of: number, Value: a.Value})
	}
	s, err := SetNumbers(s, changes...)
	if err != nil {
		return s, err
	}
	return SetNumbersFor(s, 0, changes...)
}

func setNamedParameters(s loaded.Scene, assignments []Assignment) (_ loaded.Scene, err error) {
	// A scene that starts with no values gains one for each parameter that is set, however that is spelt.
	given := s
	given.Surface.Parameters = nil
	for count, a := range assignments {
		given, err = SetParameter(given, a.Name, a.Value)
		if err != nil {
			return s, err
		}
		if len(given.Surface.Parameters) == count {
			return s, errGivenTwice(strings.TrimSpace(a.Name))
		}
		s, _ = SetParameter(s, a.Name, a.Value) // which has just worked
	}
	return s, nil
}

func errGivenTwice(name string) error { return fmt.Errorf("%s is given twice; keep one", name) }
