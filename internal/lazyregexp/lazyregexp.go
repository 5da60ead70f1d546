// Package lazyregexp compiles a regular expression when it is first used, so that a command that has no use for
// it starts sooner.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New returns a function that gives the compiled pattern, which must be valid. Goroutines may share it.
func New(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
