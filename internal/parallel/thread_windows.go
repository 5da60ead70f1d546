package parallel

import "golang.org/x/sys/windows"

// LowerThread gives the calling thread, which must be locked, only the time that a window does not need.
func LowerThread() {
	belowNormal := -1
	setThreadPriority := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadPriority")
	_, _, _ = setThreadPriority.Call(uintptr(windows.CurrentThread()), uintptr(belowNormal)) // it works without
}
