package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// value is how a setting is stored in a scene, parsed and checked. The functions below make one for each type.
type value struct {
	form       string
	choices    []string
	repeatable bool

	set    func(s *Scene, texts []string) error
	copy   func(to, from *Scene)
	isZero func(*Scene) bool
	// get, check and fold may be nil.
	get   func(*Scene) string
	check func(*Scene) error
	fold  func(*Scene)
}

// field locates a setting in a scene.
type field[T fieldType] func(*Scene) *T

type fieldType interface {
	bool | *bool | int | float64 | *float64 | string | []int | []float64 | []string | []Label
}

// parsed is a value that holds the result of parsing one text.
func parsed[T fieldType](form string, of field[T], parse func(text string) (T, error)) value {
	return value{
		form: form,
		set: func(s *Scene, texts []string) error {
			result, err := parse(texts[len(texts)-1])
			if err == nil {
				*of(s) = result
			}
			return err
		},
		copy:   func(to, from *Scene) { *of(to) = *of(from) },
		isZero: func(s *Scene) bool { return reflect.ValueOf(*of(s)).IsZero() },
	}
}

// limited is a value that flags and files hold to the same limits. A file may leave it out.
func limited[T fieldType](form string, of field[T], parse func(text string) (T, error), check func(T) error) value {
	v := parsed(form, of, func(text string) (T, error) {
		result, err := parse(text)
		if err != nil {
			return result, err
		}
		return result, check(result)
	})
	isZero := v.isZero
	v.check = func(s *Scene) error {
		if isZero(s) {
			return nil
		}
		return check(*of(s))
	}
	return v
}

// accumulated is a value whose flag may be repeated. The texts are added one by one to a copy of the scene.
func accumulated[T fieldType](form string, of field[T], add func(s *Scene, index int, text string) error) value {
	v := parsed(form, of, nil)
	v.repeatable = true
	v.set = func(s *Scene, texts []string) error {
		edited := *s
		for index, text := range texts {
			if err := add(&edited, index, text); err != nil {
				return err
			}
		}
		*s = edited
		return nil
	}
	return v
}

// then adds a change that goes with setting the value.
func (v value) then(adjust func(*Scene)) value {
	set := v.set
	v.set = func(s *Scene, texts []string) error {
		err := set(s, texts)
		if err == nil {
			adjust(s)
		}
		return err
	}
	return v
}

// spelled replaces the placeholder that help shows.
func (v value) spelled(form string) value {
	v.form = form
	return v
}

// suggesting adds names for the shell to complete, to a value that also takes others.
func (v value) suggesting(names ...string) value {
	v.choices = names
	return v
}

// onOff is a switch.
func onOff(of field[bool]) value {
	v := parsed("", of, strconv.ParseBool)
	v.get = func(s *Scene) string { return strconv.FormatBool(*of(s)) }
	return v
}

// optionalOnOff is a switch that may be left out. inEffect then decides whether it is on.
func optionalOnOff(of field[*bool], inEffect func(*Scene) bool) value {
	v := parsed("", of, func(text string) (*bool, error) {
		on, err := strconv.ParseBool(text)
		return &on, err
	})
	v.get = func(s *Scene) string { return strconv.FormatBool(inEffect(s)) }
	return v
}

// choice is one of some names. Its setting needs a default.
func choice(of field[string], names ...string) value {
	v := optionalChoice(of, names...)
	v.check = func(s *Scene) error { return CheckChoice(*of(s), names...) }
	return v
}

// optionalChoice is one of some names, or empty. [Setting.Get] then gives the first.
func optionalChoice(of field[string], names ...string) value {
	parse := func(text string) (string, error) { return strings.ReplaceAll(strings.ToLower(text), "_", "-"), nil }
	v := limited("NAME", of, parse, func(name string) error { return CheckChoice(name, names...) })
	v.choices = names
	v.get = func(s *Scene) string { return cmp.Or(*of(s), names[0]) }
	v.fold = func(s *Scene) { *of(s) = strings.ToLower(*of(s)) }
	return v
}

// factor is a number within limits. 0 stands for 1.
func factor(of field[float64], low, high float64) value {
	v := limited("FACTOR", of, ParseNumber, func(number float64) error {
		if number >= low && number <= high {
			return nil
		}
		return fmt.Errorf("expected a factor from %v to %v, found %v", low, high, number)
	})
	v.get = func(s *Scene) string { return fmt.Sprint(cmp.Or(*of(s), 1)) }
	return v
}

// wholeNumber is a whole number. Its upper limit depends on the rest of the scene, and is checked with that.
func wholeNumber(of field[int], low int) value {
	v := parsed("N", of, func(text string) (int, error) { return ParseWholeNumber(text, low, MaxSteps) })
	v.get = func(s *Scene) string { return strconv.Itoa(*of(s)) }
	return v
}

// axisRange is a low and a high end.
func axisRange(of field[[]float64]) value {
	parse := func(text string) ([]float64, error) { return ParseNumbers(text, ":", 2, "LO:HI, such as -5:5") }
	return limited("LO:HI", of, parse, CheckRange)
}

// shownText is text that a picture shows. store puts it in the scene, with whatever else that changes.
func shownText(of field[string], store func(s *Scene, text string)) value {
	v := limited("TEXT", of, nil, func(text string) error { return CheckText(text) })
	v.get = func(s *Scene) string { return *of(s) }
	v.set = func(s *Scene, texts []string) error {
		text := texts[len(texts)-1]
		if err := checkTyped(text); err != nil {
			return err
		}
		text = strings.TrimSpace(text)
		*s = s.Owning(text)
		store(s, text)
		return nil
	}
	return v
}

// plainText is a text that is stored as it is typed, such as a file's name.
func plainText(form string, of field[string]) value {
	return parsed(form, of, func(text string) (string, error) { return text, nil })
}

// textList is a list of texts, with one for each use of the flag.
func textList(form string, of field[[]string]) value {
	return accumulated(form, of, func(s *Scene, index int, text string) error {
		*of(s) = append(slices.Clone((*of(s))[:index]), text)
		return nil
	})
}

// ParseNumbers reads so many numbers with a separator between them. form describes them, for the error.
func ParseNumbers(text, separator string, count int, form string) ([]float64, error) {
	parts := strings.Split(text, separator)
	values := make([]float64, len(parts))
	for i, part := range parts {
		value, err := ParseNumber(part)
		if err != nil || len(parts) != count {
			return nil, errors.New("expected " + form)
		}
		values[i] = value
	}
	return values, nil
}

// ParseWholeNumbers reads numbers joined by an x, as in 1920x1080. It returns nil if anything else is there.
func ParseWholeNumbers(text string) []int {
	var values []int
	text = strings.NewReplacer("×", "x", "X", "x").Replace(text)
	for part := range strings.SplitSeq(text, "x") {
		value, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		ambiguous := strings.Contains(part, ".") && !strings.ContainsAny(part, "eE") // 1.000 may be a thousand
		if err != nil || ambiguous || value != math.Trunc(value) || math.Abs(value) > maxMagnitude {
			return nil
		}
		values = append(values, int(value))
	}
	return values
}

// ParseWholeNumber reads one whole number within limits.
func ParseWholeNumber(text string, low, high int) (int, error) {
	values := ParseWholeNumbers(text)
	if len(values) != 1 || values[0] < low || values[0] > high {
		return 0, fmt.Errorf("expected a whole number from %d to %d", low, high)
	}
	return values[0], nil
}

// Listed joins words as in "a, b or c".
func Listed(words []string, conjunction string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
