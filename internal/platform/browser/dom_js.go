package browser

import (
	"fmt"
	"syscall/js"
)

func element(id string) js.Value { return js.Global().Get("document").Call("getElementById", id) }

// callback wraps a function of one argument, for as long as the page lasts. It must not wait for anything.
func callback(call func(argument js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, arguments []js.Value) any { //nolint:forbidigo // as js.FuncOf has it
		call(append(arguments, js.Undefined())[0])
		return nil
	})
}

// listen takes a target's events of a kind, and may prevent their default action.
func listen(target js.Value, kind string, handle func(event js.Value)) {
	options := newObject()
	options.Set("passive", false)
	target.Call("addEventListener", kind, callback(handle), options)
}

func newObject() js.Value { return js.Global().Get("Object").New() }

// try returns what the JavaScript in some work throws.
func try(work func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	work()
	return nil
}

// await waits for the promise that start returns. It must not be called from a callback.
func await(start func() js.Value) (js.Value, error) {
	var value js.Value
	settled := make(chan error, 1)
	fulfilled := callback(func(result js.Value) {
		value = result
		settled <- nil
	})
	defer fulfilled.Release()
	rejected := callback(func(reason js.Value) { settled <- fmt.Errorf("%s", reason.Call("toString")) })
	defer rejected.Release()
	if err := try(func() { start().Call("then", fulfilled, rejected) }); err != nil {
		return value, err
	}
	err := <-settled
	return value, err
}

// attempt starts something that the browser may refuse, at once or through a promise, and ignores a refusal.
func attempt(start func() js.Value) {
	go func() { _, _ = await(start) }()
}
