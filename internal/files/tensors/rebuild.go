package tensors

import (
	"errors"
	"strings"

	"github.com/nlpodyssey/gopickle/types"
)

// Module is the type of an entry that stands for a whole nn.Module within a checkpoint.
const Module = "nn.Module"

// ErrWholeModule is for a pickled module, of which only its own code knows what it computes.
var ErrWholeModule = errors.New(
	"this is a whole module, which needs its code; save its weights with torch.save(model.state_dict(), FILE)")

// rebuild makes the tensor that an object stands for, if it is one. A kind that cannot be read has only a type, so that
// it is refused by name and never overlooked.
func rebuild(o *object, held storages) (t Tensor, isTensor bool, err error) {
	o = unwrapped(o)
	switch {
	case o.args != nil && strings.HasPrefix(o.class, "torch._utils._rebuild_tensor"):
		t, err = rebuildView(o, held)
		return t, true, err
	case o.args != nil && strings.HasPrefix(o.class, "torch._utils._rebuild_"):
		return Tensor{Type: "a sparse, quantised or other special tensor"}, true, nil
	case o.args != nil && strings.HasPrefix(o.class, "numpy.") && strings.HasSuffix(o.class, "._reconstruct"):
		return Tensor{Type: "a pickled NumPy array"}, true, nil
	case isModule(o):
		return Tensor{Type: Module}, true, nil
	}
	return Tensor{}, false, nil
}

// unwrapped is the plain tensor inside an nn.Parameter or a subclass of Tensor. Any other object stays as it is.
func unwrapped(o *object) *object {
	const mostWrappers = 4
	for range mostWrappers {
		inner, found := argument[*object](o.args, 0)
		if !found {
			break
		}
		switch o.class {
		case "torch._utils._rebuild_parameter", "torch._utils._rebuild_parameter_with_state",
			"torch.nn.parameter.Parameter", "torch._utils._rebuild_device_tensor_from_cpu_tensor":
			o = inner
		case "torch._tensor._rebuild_from_type", "torch._tensor._rebuild_from_type_v2":
			args, _ := argument[pickled](o.args, 2)
			o = &object{class: inner.class, args: sequence(args)}
		}
	}
	return o
}

func isModule(o *object) bool {
	attributes, found := o.state.(*types.Dict)
	if !found {
		return false
	}
	// Module.__init__ sets it among the first.
	const mostSought = 64
	for _, entry := range (*attributes)[:min(attributes.Len(), mostSought)] {
		if entry.Key == "_parameters" {
			return true
		}
	}
	return false
}

// rebuildView reads the arguments of _rebuild_tensor and its later versions: a storage, an offset, a shape and strides.
func rebuildView(o *object, held storages) (Tensor, error) {
	storage, hasStorage := argument[*object](o.args, 0)
	offset, hasOffset := argument[int](o.args, 1)
	shape, hasShape := naturals(o.args, 2)
	strides, hasStrides := naturals(o.args, 3)
	if !hasStorage || !hasOffset || !hasShape || !hasStrides || offset < 0 || len(shape) != len(strides) {
		return Tensor{}, errors.New("a tensor's layout makes no sense")
	}
	key, kind := storageKeyAndType(storage)
	if held.data[key] == nil {
		return Tensor{}, errors.New("a tensor's storage is missing")
	}
	t := Tensor{Shape: shape, Type: kind, data: held.data[key], order: held.order, view: &view{offset, strides}}
	dtype, hasType := argument[*object](o.args, 6)
	if hasType {
		t.Type = strings.TrimPrefix(dtype.class, "torch.")
	}
	flags, hasFlags := o.args[len(o.args)-1].(*types.Dict)
	_, isStorageView := argument[*types.Tuple](storage.args, 5)
	if isStorageView || hasFlags && flags.Len() > 0 {
		t.Type = "a negated or other special view"
	}
	return t, nil
}

// naturals reads an argument that is a shape, or its strides.
func naturals(args []pickled, index int) (numbers []int, found bool) {
	tuple, found := argument[*types.Tuple](args, index)
	if !found || tuple.Len() > mostAxes {
		return nil, false
	}
	for _, item := range *tuple {
		number, isInt := item.(int)
		if !isInt || number < 0 {
			return nil, false
		}
		numbers = append(numbers, number)
	}
	return numbers, true
}

// storageKeyAndType reads a persistent id: "storage", a class, a key, a device, which does not matter, and a size.
func storageKeyAndType(id *object) (key, kind string) {
	key, _ = argument[string](id.args, 2)
	class, found := argument[*object](id.args, 1)
	if !found {
		return key, ""
	}
	name := strings.TrimSuffix(class.class[strings.LastIndex(class.class, ".")+1:], "Storage")
	switch name {
	case "Double":
		return key, "float64"
	case "Float":
		return key, "float32"
	case "Half":
		return key, "float16"
	case "Long":
		return key, "int64"
	case "Int":
		return key, "int32"
	case "Short":
		return key, "int16"
	case "Char":
		return key, "int8"
	case "Byte", "Untyped":
		return key, "uint8"
	}
	return key, strings.ToLower(name)
}

// elementSize is 0 for an unknown type.
func elementSize(kind string) int {
	switch kind {
	case "qint8", "quint8":
		return 1
	case "qint32":
		return 4
	case "complexfloat":
		return 8
	case "complexdouble":
		return 16
	}
	size, _ := decoder(kind, nil)
	return size
}
