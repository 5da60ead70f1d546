package offscreen

import (
	"errors"
	"testing"
)

func TestAContextRunsWorkUntilItIsClosed(t *testing.T) {
	var log []string
	note := func(what string) func() { return func() { log = append(log, what) } }
	context := StartThread(func() (func(), error) { return note("released"), nil })
	if err := context.Do(note("work")); err != nil {
		t.Fatal(err)
	}
	context.Close()
	context.Close()
	context.Wait()
	if err := context.Do(note("late work")); err == nil || len(log) != 2 || log[1] != "released" {
		t.Errorf("after Close, Do gives %v, and the log is %q", err, log)
	}

	refused := errors.New("refused")
	broken := StartThread(func() (func(), error) { return nil, refused })
	if err := broken.Do(func() { t.Error("work ran with no context") }); !errors.Is(err, refused) {
		t.Errorf("a context that cannot be made gives %v", err)
	}
}
