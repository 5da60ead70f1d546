package parallel

import (
	"strings"
	"testing"
)

func failAtThree(i int) {
	if i == 3 {
		panic("three")
	}
}

func TestAWorkersPanicReachesTheCallerWithItsStack(t *testing.T) {
	t.Parallel()
	for _, cores := range []int{1, 4} {
		caught := Catch(func() { EachOn(cores, 100, failAtThree) })
		if caught == nil || caught.Cause != "three" || !strings.Contains(caught.Error(), "failAtThree") {
			t.Errorf("on %d cores: caught %v", cores, caught)
		}
	}
	if caught := Catch(func() { EachOn(4, 3, failAtThree) }); caught != nil {
		t.Errorf("with no panic: caught %v", caught)
	}
}
