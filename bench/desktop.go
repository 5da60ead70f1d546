//go:build linux

package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// openDesktop gives all later commands a private X server.
func (b *bench) openDesktop() (stop func()) {
	server := b.command(b.ours(), "Xvfb -displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset")
	pipe, err := server.StdoutPipe()
	check(err)
	check(server.Start())
	number, err := bufio.NewReader(pipe).ReadString('\n')
	check(err)
	b.env = append(b.env, "DISPLAY=:"+strings.TrimSpace(number))
	return func() {
		check(server.Process.Signal(syscall.SIGTERM))
		_ = server.Wait() // it was told to end
		b.env = b.env[:len(b.env)-1]
	}
}

// frame is one line of errorscape --timings.
type frame struct {
	end  time.Time
	held time.Duration
	drew bool
	heap float64
}

func parseFrame(line string) frame {
	var end, held int64
	var f frame
	_, err := fmt.Sscanf(strings.ReplaceAll(line, ",", " "), "%d %d %t %f", &end, &held, &f.drew, &f.heap)
	check(err)
	f.end = time.UnixMicro(end)
	f.held = time.Duration(held) * time.Microsecond
	return f
}

// session is an open window.
type session struct {
	bench   *bench
	process *exec.Cmd
	frames  chan frame
	// first is how long its first picture took.
	first time.Duration
}

func (b *bench) open(which build, flags string) *session {
	s := &session{bench: b, process: b.command(which, "errorscape --timings "+flags), frames: make(chan frame, 1<<16)}
	pipe, err := s.process.StdoutPipe()
	check(err)
	start := time.Now()
	check(s.process.Start())
	go func() {
		defer close(s.frames)
		for lines := bufio.NewScanner(pipe); lines.Scan(); {
			s.frames <- parseFrame(lines.Text())
		}
	}()
	first, opened := <-s.frames
	if !opened {
		log.Panicf("errorscape %.200s did not open", flags)
	}
	s.first = first.end.Sub(start)
	s.send("search --onlyvisible --name ^errorscape$ windowfocus --sync mousemove 5 300")
	return s
}

func (s *session) send(input string) { s.bench.run(s.bench.ours(), "xdotool "+input) }

// do sends input, and returns the frames since the last call.
func (s *session) do(input string) (frames []frame) {
	s.send(input)
	for len(s.frames) > 0 {
		frames = append(frames, <-s.frames)
	}
	return frames
}

// ticks is the processor time so far, in hundredths of a second.
func (s *session) ticks() (ticks int) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", s.process.Process.Pid))
	check(err)
	for _, field := range strings.Fields(string(stat))[13:15] {
		count, err := strconv.Atoi(field)
		check(err)
		ticks += count
	}
	return ticks
}

// settle waits for the work that input began, for some time at most, and returns its frames.
func (s *session) settle(limit time.Duration) (frames []frame) {
	deadline := time.Now().Add(limit)
	for time.Now().Before(deadline) {
		before := s.ticks()
		frames = append(frames, s.do("sleep 0.15")...)
		if s.ticks() == before {
			break
		}
	}
	return frames
}

// megabytes reads a line of the process's status, such as VmRSS. With a software renderer that includes GL's memory.
func (s *session) megabytes(name string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	check(err)
	kilobytes := regexp.MustCompile(name + `:\s*(\d+)`).FindStringSubmatch(string(status))[1]
	size, err := strconv.ParseFloat(kilobytes, 64)
	check(err)
	return size / 1024
}

func (s *session) quit() {
	check(s.process.Process.Signal(syscall.SIGTERM))
	for f := range s.frames {
		_ = f // it must not wait to write them
	}
	check(s.process.Wait())
}
