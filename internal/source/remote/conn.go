// Package remote is the source of a surface that is the loss of a model in another process, such as Python's.
//
// That process starts this one, so nothing here runs any code. It holds numbered vectors, each with a value for every
// one of the model's tensors, and answers requests about them. All choices are made here.
package remote

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"sync"
)

// Protocol numbers the requests and the first message as they are now.
const Protocol = 1

// ErrGone says that the other process has stopped answering. It knows why.
var ErrGone = errors.New("the model's process has stopped")

// Call is what a [Request] asks for.
type Call string

const (
	// Read is answered with Count numbers of a Vector's Tensor, from the First.
	Read Call = "read"
	// Write is followed by such numbers. A vector is zero until it is written.
	Write Call = "write"
	// Evaluate is answered with every metric for each of some Mixtures of the Vectors.
	Evaluate Call = "evaluate"
	// Multiply replaces a Vector by its product with the Hessian of the first metric, at the model's own weights.
	Multiply Call = "multiply"
	// Print has Text for the user.
	Print Call = "print"
	// Show says that the job's file now has a surface.
	Show Call = "show"
	// Finish ends the job. Its Vectors are the directions.
	Finish Call = "finish"
)

// Request is sent as a line of JSON. Any numbers that follow it or answer it are little-endian float64s.
type Request struct {
	Call     Call      `json:"call"`
	Vector   int       `json:"vector"`
	Tensor   int       `json:"tensor"`
	First    int       `json:"first"`
	Count    int       `json:"count"`
	Vectors  []int     `json:"vectors,omitempty"`
	Mixtures []Mixture `json:"mixtures,omitempty"`
	Text     string    `json:"text,omitempty"`
}

// Mixture is a linear combination, with a coefficient for each vector.
type Mixture struct {
	Parameters []float64 `json:"parameters"`
	// Buffers is for the tensors that are no parameters, such as batch-norm statistics.
	Buffers []float64 `json:"buffers"`
}

// mixture has the same coefficients for all tensors.
func mixture(coefficients ...float64) Mixture { return Mixture{coefficients, coefficients} }

// Conn is the two pipes to the other process. Goroutines may share it.
type Conn struct {
	lock sync.Mutex
	in   *bufio.Reader
	out  io.Writer
	// encoded keeps its memory from one request to the next.
	encoded []byte
}

// NewConn returns a connection, and the line with which the other process begins.
func NewConn(in io.Reader, out io.Writer) (_ *Conn, opening []byte, _ error) {
	c := &Conn{in: bufio.NewReader(in), out: out}
	opening, err := c.in.ReadBytes('\n')
	if err != nil {
		return nil, nil, ErrGone
	}
	return c, opening, nil
}

// Send makes a request that has no numbers and no answer.
func (c *Conn) Send(r Request) error { return c.exchange(r, nil, nil) }

// Write shows text to the user.
func (c *Conn) Write(text []byte) (int, error) {
	return len(text), c.Send(Request{Call: Print, Text: string(text)})
}

// exchange sends a request with some numbers, and fills its answer.
func (c *Conn) exchange(r Request, numbers, answer []float64) error {
	c.lock.Lock()
	defer c.lock.Unlock()
	line, err := json.Marshal(r)
	if err != nil {
		return err
	}
	c.encoded = append(append(c.encoded[:0], line...), '\n')
	c.encoded, err = binary.Append(c.encoded, binary.LittleEndian, numbers)
	if err != nil {
		return err
	}
	if _, err := c.out.Write(c.encoded); err != nil {
		return ErrGone
	}
	if err := binary.Read(c.in, binary.LittleEndian, answer); err != nil {
		return ErrGone
	}
	return nil
}
