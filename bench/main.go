//go:build linux

// Command bench times errorscape beside its peers, in its window, and on large inputs. See docs/performance.md.
//
//	go run ./bench [peers] [slices] [window] [commands] [soak]
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"text/tabwriter"
	"time"
)

// bench runs programs in a scratch folder. Any failure ends it.
type bench struct {
	root, scratch string
	env           []string
	table         *tabwriter.Writer
}

func main() {
	parts := map[string]func(*bench){"peers": (*bench).pictures, "slices": (*bench).slices, "window": (*bench).window, "commands": (*bench).commands, "soak": (*bench).soak}
	names := os.Args[1:]
	if len(names) == 0 {
		names = []string{"peers", "slices", "window", "commands"}
	}
	root, err := os.Getwd()
	check(err)
	scratch, err := os.MkdirTemp("", "errorscape-bench")
	check(err)
	defer func() { check(os.RemoveAll(scratch)) }()
	check(os.CopyFS(scratch, os.DirFS(filepath.Join(root, "internal/tests/reference/testdata"))))
	check(os.CopyFS(scratch, os.DirFS(filepath.Join(root, "bench/peers"))))
	// OpenBLAS chooses its best kernels only if it is left to.
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "OPENBLAS_") })
	b := &bench{root, scratch, append(env, "XDG_STATE_HOME="+scratch, "DISPLAY="), tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)}
	fmt.Print(b.run("errorscape info").output)
	for _, name := range names {
		if parts[name] == nil {
			log.Panicf("there is no part %q", name)
		}
		fmt.Println()
		parts[name](b)
		check(b.table.Flush())
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func (b *bench) row(cells ...string) { fmt.Fprintln(b.table, strings.Join(cells, "\t")) }

func (b *bench) command(line string) *exec.Cmd {
	words := strings.Fields(line)
	if i := slices.Index(words, "errorscape"); i >= 0 {
		words[i] = filepath.Join(b.root, "errorscape")
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = b.scratch, b.env
	return cmd
}

type result struct {
	// output is the start of what it printed.
	output             string
	seconds, megabytes float64
}

func (b *bench) run(line string) result {
	var complaints strings.Builder
	cmd := b.command(line)
	cmd.Stderr = &complaints
	pipe, err := cmd.StdoutPipe()
	check(err)
	start := time.Now()
	check(cmd.Start())
	output, _ := io.ReadAll(io.LimitReader(pipe, 1<<20)) // Wait says more
	_, _ = io.Copy(io.Discard, pipe)
	if err := cmd.Wait(); err != nil {
		log.Panicf("%.200s: %v\n%s", line, err, &complaints)
	}
	return result{string(output), time.Since(start).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func duration(seconds float64) string {
	if seconds < 1 {
		return fmt.Sprintf("%.3g ms", 1000*seconds)
	}
	return fmt.Sprintf("%.3g s", seconds)
}

// verdict is empty for a figure that holds.
func verdict(holds bool) string {
	if holds {
		return ""
	}
	return "FALLS SHORT"
}
