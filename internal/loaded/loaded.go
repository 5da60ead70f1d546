// Package loaded joins a scene to what its files hold, and chooses the source of its heights.
package loaded

import "errorscape/internal/scene"

// Scene is a scene that can be plotted.
type Scene = scene.Scene

// Load reads the built-in scene of that name.
func Load(name string) (Scene, error) { return scene.Load(name) }

// Parse reads a scene from TOML. It reads none of the files that the scene names.
func Parse(text []byte) (Scene, error) { return scene.Parse(text) }

// ForFiles is a scene that is yet to be told its files.
func ForFiles(look scene.Picture) Scene { return scene.ForFiles(look) }
