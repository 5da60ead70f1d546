//go:build linux

package main

import (
	"io"
	"log"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"
)

// command is a line in which the word errorscape stands for a build. That is given an empty cache, so that it
// computes every sample.
func (b *bench) command(which build, line string) *exec.Cmd {
	words, env := strings.Fields(line), slices.Clone(b.env)
	if i := slices.Index(words, "errorscape"); i >= 0 {
		words[i] = which.path
		env = append(env, "XDG_STATE_HOME="+which.state, "XDG_CACHE_HOME="+b.newFolder())
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = b.scratch
	cmd.Env = env
	return cmd
}

type result struct {
	// output is the start of what it printed.
	output             string
	seconds, megabytes float64
}

func (b *bench) run(which build, line string) result {
	var complaints strings.Builder
	cmd := b.command(which, line)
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
	seconds := time.Since(start).Seconds()
	kilobytes := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	return result{output: string(output), seconds: seconds, megabytes: float64(kilobytes) / 1024}
}
