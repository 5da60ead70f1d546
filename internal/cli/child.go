package cli

import (
	"bufio"
	"io"

	"errorscape/internal/loaded"
)

// These are the ends of [window.ChildFlag]'s conversation that render has.

func sceneFromWindow(input io.Reader) (loaded.Scene, error) {
	text, err := bufio.NewReader(input).ReadBytes(0)
	if err != nil {
		return loaded.Scene{}, err
	}
	return loaded.Parse(text[:len(text)-1])
}

func closedAtEnd(input io.Reader) <-chan struct{} {
	ended := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, input) // an error is an end too
		close(ended)
	}()
	return ended
}
