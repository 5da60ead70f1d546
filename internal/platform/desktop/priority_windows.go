package desktop

import "golang.org/x/sys/windows"

// lowerPriority gives the calling thread only the time that the window does not need.
func lowerPriority() {
	belowNormal := -1
	setThreadPriority := windows.NewLazySystemDLL("kernel32.dll").NewProc("SetThreadPriority")
	_, _, _ = setThreadPriority.Call(uintptr(windows.CurrentThread()), uintptr(belowNormal)) // it works without
}
