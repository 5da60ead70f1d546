package cli

import (
	"bufio"
	"io"

	"errorscape/internal/scene"
)

// These are the ends of [window.ChildFlag]'s conversation that render has.

func sceneFromWindow(input io.Reader) (scene.Scene, error) {
	text, err := bufio.NewReader(input).ReadBytes(0)
	if err != nil {
		return scene.Scene{}, err
	}
	return scene.Parse(text[:len(text)-1])
}

func closedAtEnd(input io.Reader) <-chan struct{} {
	ended := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, input) // an error is an end too
		close(ended)
	}()
	return ended
}
