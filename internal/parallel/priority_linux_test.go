package parallel

import (
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// niceness is the 19th field of the calling thread's status, as proc(5) has it.
func niceness(t *testing.T) string {
	stat, err := os.ReadFile("/proc/thread-self/stat")
	if err != nil {
		t.Error(err)
		return ""
	}
	afterName := string(stat[strings.LastIndex(string(stat), ")")+1:])
	return strings.Fields(afterName)[19-3]
}

func TestWorkersTakeTheLowPriorityOfTheThreadThatStartsThem(t *testing.T) {
	expectInWorkers := func(want string) {
		EachOn(4, 16, func(int) {
			if got := niceness(t); got != want {
				t.Errorf("a worker's niceness is %s, and not %s", got, want)
			}
		})
	}
	usual := niceness(t)
	Go(func() {
		runtime.LockOSThread()
		if err := syscall.Setpriority(syscall.PRIO_PROCESS, syscall.Gettid(), 19); err != nil {
			t.Error(err)
		}
		expectInWorkers("19")
	}).Wait()
	expectInWorkers(usual)
}
