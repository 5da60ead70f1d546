package scene

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

func pageSettings() []Setting {
	return []Setting{{
		Key: "picture.page", Flag: "size", Help: "the size on paper, such as 8cmx6cm or 3.25inx2.5in, or in pixels",
		value:  pageSize(),
		Look:   true,
		Effect: Styling(),
	}, {
		Key: "picture.dpi", Flag: "dpi",
		Help:   fmt.Sprintf("pixels to an inch (%d for a size on paper)", UsualDPI),
		value:  measure("N", func(s *Scene) *int { return &s.Picture.DPI }, LeastDPI, UsualDPI, MostDPI),
		Look:   true,
		Effect: Styling(NeedResolution),
	}, {
		Key: "picture.font_size", Flag: "font-size",
		Help: fmt.Sprintf("the size of the ticks in points, for a size on paper (%d)", UsualFontSize),
		value: measure("PT", func(s *Scene) *float64 { return &s.Picture.FontSize },
			SmallestFontSize, UsualFontSize, LargestFontSize),
		Look:   true,
		Effect: Styling(NeedPage),
	}}
}

// pageSize is a physical size. Its flag also takes pixels, which are for one output alone, and so just end the page.
func pageSize() value {
	v := limited("WxH", func(s *Scene) *string { return &s.Picture.Page }, nil, func(text string) error {
		_, err := ParsePage(text)
		return err
	})
	v.get = func(s *Scene) string { return s.Picture.Page }
	v.set = func(s *Scene, texts []string) error {
		text := strings.TrimSpace(texts[len(texts)-1])
		if _, inPixels := ParsePixels(text); inPixels {
			s.Picture = s.Picture.WithoutPage()
			return nil
		}
		if strings.TrimRightFunc(text, unicode.IsLetter) == text {
			const form = "expected WxH, such as 1920x1080, with each side from 1 to %d; "
			return fmt.Errorf(form+"or a size on paper, such as 8cmx6cm", MaxSide)
		}
		if _, err := ParsePage(text); err != nil {
			return err
		}
		s.Picture.Page, s.Picture.Size = text, nil
		return nil
	}
	return v
}

// measure is a number within limits. 0 stands for the usual one.
func measure[T int | float64](form string, of field[T], low, usual, high T) value {
	noun := "a number"
	if half := 0.5; T(half) == 0 {
		noun = "a whole number"
	}
	refusal := func() error { return fmt.Errorf("expected %s from %v to %v", noun, low, high) }
	parse := func(text string) (T, error) {
		number, err := ParseNumber(strings.TrimSuffix(strings.ToLower(text), strings.ToLower(form))) // as in 9pt
		if err != nil || float64(T(number)) != number {
			return 0, refusal()
		}
		return T(number), nil
	}
	v := limited(form, of, parse, func(number T) error {
		if number >= low && number <= high {
			return nil
		}
		return refusal()
	})
	v.get = func(s *Scene) string { return fmt.Sprint(cmp.Or(*of(s), usual)) }
	return v
}
