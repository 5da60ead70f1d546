package tensors

import (
	"bytes"
	"errors"

	"github.com/nlpodyssey/gopickle/pickle"
	"github.com/nlpodyssey/gopickle/types"
)

// pickled is a Python value as gopickle gives it: nil, a number, a string, one of its containers, or an [*object].
type pickled = any //nolint:forbidigo // gopickle's API

// object stands for any class, function or instance. It records what a pickle asks of it, and does nothing.
type object struct {
	// class is the module and the name, as in torch.FloatStorage. What a call returns has the name of what was called.
	class string
	args  []pickled
	state pickled
	// entries and items are the contents of a class like dict or list.
	entries types.Dict
	items   types.List
}

// storageClass marks an object whose args are the persistent id of one of PyTorch's storages.
const storageClass = "storage"

func (o *object) Call(args ...pickled) (pickled, error) {
	return &object{class: o.class, args: args}, nil
}

func (o *object) PyNew(args ...pickled) (pickled, error) { return o.Call(args...) }

func (o *object) PySetState(state pickled) error {
	o.state = state
	return nil
}

func (o *object) Set(key, value pickled) { o.entries.Set(key, value) }

func (o *object) Append(item pickled) { o.items.Append(item) }

// unpickled is a pickle that has been read.
type unpickled struct {
	root     pickled
	storages []*object
	// rest is what follows the pickle in its file.
	rest []byte
}

func unpickle(file []byte) (unpickled, error) {
	safe, rest, err := sanitise(file)
	if err != nil {
		return unpickled{}, err
	}
	result := unpickled{rest: rest}
	unpickler := pickle.NewUnpickler(bytes.NewReader(safe))
	unpickler.PersistentLoad = result.persistentLoad
	err = guarded(func() (err error) {
		result.root, err = unpickler.Load()
		return err
	})
	if err != nil {
		// The library's own message may spell out a whole container.
		return unpickled{}, errors.New("its pickle makes no sense")
	}
	return result, nil
}

// persistentLoad resolves PyTorch's ids, and those into which [sanitise] has turned the classes.
func (u *unpickled) persistentLoad(id pickled) (pickled, error) {
	parts := sequence(id)
	kind, _ := argument[string](parts, 0)
	switch {
	case len(parts) == 2:
		name, _ := argument[string](parts, 1)
		return &object{class: kind + "." + name}, nil
	case kind == "storage":
		storage := &object{class: storageClass, args: parts}
		u.storages = append(u.storages, storage)
		return storage, nil
	case kind == "module" && len(parts) > 2: // the legacy format keeps a module's class with its source
		return parts[1], nil
	}
	return nil, errors.New("unknown persistent id")
}

// sequence is the items of a tuple or a list, or nil.
func sequence(value pickled) []pickled {
	switch value := value.(type) {
	case *types.Tuple:
		return *value
	case *types.List:
		return *value
	}
	return nil
}

// argument reports false if there is none at the index, or it is of another type.
func argument[T pickled](args []pickled, index int) (value T, found bool) {
	if index < len(args) {
		value, found = args[index].(T)
	}
	return value, found
}
