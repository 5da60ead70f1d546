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
