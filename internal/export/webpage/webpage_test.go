package webpage

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"
)

func TestABuildWithoutThePlayerSaysHowToGetIt(t *testing.T) {
	_, err := playerIn(fstest.MapFS{"player/README.md": {}})
	if !errors.Is(err, ErrNoPlayer) || !strings.Contains(err.Error(), "make build") {
		t.Errorf("got %v", err)
	}
}

func TestNoDigitOfBase85EndsAScriptOrAString(t *testing.T) {
	var data []byte
	for value := range 85 {
		data = append(data, byte(value), 0, 0, 0)
	}
	digits := map[rune]bool{}
	for _, digit := range string(appendBase85(nil, data)) {
		digits[digit] = true
		if strings.ContainsRune("<\"'&\\", digit) || digit > '~' || digit <= ' ' {
			t.Errorf("%q is a digit", digit)
		}
	}
	if len(digits) != 85 {
		t.Errorf("there are %d digits", len(digits))
	}
}
