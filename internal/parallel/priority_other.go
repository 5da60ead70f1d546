//go:build !linux

package parallel

// priority is not passed on here.
type priority struct{}

func threadPriority() priority { return priority{} }

func (priority) inherit() {}
