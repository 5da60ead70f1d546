// Package parallel shares work out among the processor's cores.
package parallel

import (
	"runtime"
	"sync/atomic"
)

// All is how many there are.
func All() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// Oversubscribe lets Go run more goroutines at once than there are cores, unless the user or a container has set a
// limit. Go knows nothing of priorities, so otherwise a frame waits its turn behind workers that have a low one.
func Oversubscribe() {
	const besideWorkers = 2 // the window and an encoder
	if cores := runtime.NumCPU(); runtime.GOMAXPROCS(0) == cores {
		runtime.GOMAXPROCS(cores + besideWorkers)
	}
}

// Spare leaves one to the window.
func Spare() int { return max(All()-1, 1) }

// Each calls work for each index below count, on all cores.
func Each(count int, work func(i int)) { EachOn(All(), count, work) }

// EachOn is [Each] on at most so many cores.
func EachOn(cores, count int, work func(i int)) {
	EachWith(cores, count, func() func(int) { return work })
}

// EachWith is [EachOn] with a worker for each core, which may keep memory of its own.
func EachWith(cores, count int, newWorker func() (work func(i int))) {
	if min(count, cores) == 1 {
		work := newWorker()
		for i := range count {
			work(i)
		}
		return
	}
	var taken atomic.Int64
	workers := make([]*Task, max(min(count, cores), 0))
	for w := range workers {
		workers[w] = Go(func() {
			work := newWorker()
			for i := taken.Add(1); i <= int64(count); i = taken.Add(1) {
				work(int(i - 1))
			}
		})
	}
	for _, worker := range workers { // so that none is still at work when a panic is raised
		<-worker.Ended()
	}
	for _, worker := range workers {
		worker.Wait()
	}
}
