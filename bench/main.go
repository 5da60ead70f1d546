//go:build linux

// Command bench times errorscape beside its peers, in its window, and on large inputs. See docs/performance.md.
//
//	go run ./bench [-against PROGRAM] [-only SCENE] [peers] [slices] [training] [window] [actions]
//		[browser] [python] [commands] [soak]
//
// With -against, another build of errorscape takes the peers' place. The two take turns, and each figure has its ratio.
// With -only, the parts window, actions and python time just the scenes whose names contain some text.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
)

// bench runs programs in a scratch folder. Any failure ends it.
type bench struct {
	scratch string
	env     []string
	// builds has the working tree's errorscape, and then any that it is timed against.
	builds []build
	table  *tabwriter.Writer
	// only is in the name of each scene that is timed in a window.
	only string
}

// build is one errorscape program, and the folder in which it keeps its state.
type build struct {
	path, state string
	// rides is false of a build from before the camera could follow a ball.
	rides bool
}

func main() {
	against := flag.String("against", "", "another errorscape `program` to time in turns with this one")
	only := flag.String("only", "", "time in a window only the scenes whose names contain this `text`")
	flag.Parse()
	parts := map[string]func(*bench){
		"peers": timePictures, "slices": timeSlices, "training": timeTraining, "window": timeWindow,
		"actions": timeActions, "browser": timeBrowser, "python": timePython, "commands": timeCommands,
		"soak": soak,
	}
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"peers", "slices", "training", "window", "actions", "browser", "python", "commands"}
	}
	for _, name := range names {
		if parts[name] == nil {
			log.Fatalf("there is no part %q", name)
		}
	}

	b := newBench(*against)
	b.only = *only
	defer func() { check(os.RemoveAll(b.scratch)) }()
	fmt.Print(b.run(b.ours(), "errorscape info").output)
	if b.compares() {
		fmt.Printf("\nEach row has this build, then %s, then this one's cost as a multiple of that one's.\n", *against)
	}
	for _, name := range names {
		fmt.Println()
		parts[name](b)
		check(b.table.Flush())
	}
}

func newBench(against string) *bench {
	scratch, err := os.MkdirTemp("", "errorscape-bench")
	check(err)
	check(os.CopyFS(scratch, os.DirFS("internal/tests/reference/testdata")))
	check(os.CopyFS(scratch, os.DirFS("bench/peers")))
	b := &bench{scratch: scratch, table: tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}

	// OpenBLAS chooses its best kernels only if it is left to.
	b.env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "OPENBLAS_") })
	b.env = append(b.env, "DISPLAY=")
	// Mesa's shaders stay in the user's cache, although each run of errorscape is given an empty one.
	if os.Getenv("MESA_SHADER_CACHE_DIR") == "" {
		cache, err := os.UserCacheDir()
		check(err)
		b.env = append(b.env, "MESA_SHADER_CACHE_DIR="+cache)
	}

	for _, program := range []string{"errorscape", against} {
		if program != "" {
			path, err := filepath.Abs(program)
			check(err)
			found := build{path: path, state: b.newFolder()}
			found.rides = strings.Contains(b.run(found, "errorscape --help").output, "--follow")
			b.builds = append(b.builds, found)
		}
	}
	return b
}

func (b *bench) ours() build { return b.builds[0] }

// compares reports whether there is a second build.
func (b *bench) compares() bool { return len(b.builds) > 1 }

// wants reports whether a scene is to be timed in a window.
func (b *bench) wants(scene string) bool { return strings.Contains(scene, b.only) }

// riding returns the bench without the other build, if that has no rides.
func (b *bench) riding() *bench {
	able := *b
	able.builds = slices.DeleteFunc(slices.Clone(b.builds), func(which build) bool { return !which.rides })
	return &able
}

func (b *bench) newFolder() string {
	folder, err := os.MkdirTemp(b.scratch, "own")
	check(err)
	return folder
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
