package tensors

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/nlpodyssey/gopickle/types"
)

// The limits on what a checkpoint unfolds into, since it may refer to one value many times.
const (
	mostTensors   = 50_000
	mostNameBytes = 1000
	// mostNumbers is for all tensors together: as many as the largest file has bytes.
	mostNumbers = MostBytes
)

// place is where a value lies in a checkpoint.
type place struct {
	// name joins all the keys with dots, and key is the last of them.
	name, key string
	// holder is Python's way to the value's container, and path to the value.
	holder, path string
}

func (p place) child(key, subscript string) place {
	name := key
	if p.path != "" {
		name = p.name + "." + key
	}
	return place{name: name, key: key, holder: p.path, path: p.path + subscript}
}

// collector finds the tensors of a checkpoint.
type collector struct {
	held  storages
	found map[string]Tensor
	// skipped has the containers that are being searched, so that a cycle ends, and those found to hold no tensor.
	skipped         map[pickled]bool
	visits, numbers int
}

func collect(root pickled, held storages) (map[string]Tensor, error) {
	c := collector{held: held, found: map[string]Tensor{}, skipped: map[pickled]bool{}}
	err := c.visit(root, place{name: Unnamed})
	switch {
	case err != nil:
		return nil, err
	case c.found[Unnamed].Type == Module:
		return nil, ErrWholeModule
	case len(c.found) == 0:
		return nil, errors.New("it holds no tensors; save a model with torch.save(model.state_dict(), FILE)")
	}
	return c.found, nil
}

func (c *collector) visit(value pickled, at place) error {
	if c.skipped[value] {
		return nil
	}
	if len(at.path) > mostNameBytes {
		return fmt.Errorf("its keys are nested beyond the limit of %d characters", mostNameBytes)
	}
	before := len(c.found)
	c.skipped[value] = true
	err := c.visitContents(value, at)
	c.skipped[value] = len(c.found) == before
	return err
}

func (c *collector) visitContents(value pickled, at place) error {
	switch value := value.(type) {
	case *object:
		return c.visitObject(value, at)
	case *types.Dict:
		return c.visitEntries(*value, at, false)
	}
	return c.visitItems(sequence(value), at)
}

// mayHoldTensors also counts the visit.
func (c *collector) mayHoldTensors(value pickled) (bool, error) {
	c.visits++
	if c.visits > mostOpcodes {
		return false, errTooManyValues
	}
	switch value.(type) {
	case *object, *types.Dict, *types.List, *types.Tuple:
		return true, nil
	}
	return false, nil
}

func (c *collector) visitItems(items []pickled, at place) error {
	for i, item := range items {
		err := c.visitEntries(types.Dict{{Key: i, Value: item}}, at, false)
		if err != nil {
			return err
		}
	}
	return nil
}

// visitEntries searches a dict, or the attributes of an object.
func (c *collector) visitEntries(entries types.Dict, at place, areAttributes bool) error {
	for i, entry := range entries {
		worthwhile, err := c.mayHoldTensors(entry.Value)
		if err != nil {
			return err
		}
		if !worthwhile {
			continue
		}
		key, subscript := spellKey(entry.Key, i)
		if areAttributes {
			subscript = "." + key
		}
		err = c.visit(entry.Value, at.child(key, subscript))
		if err != nil {
			return err
		}
	}
	return c.refusePlainBias(entries, at)
}

// refusePlainBias keeps a bias that is a Python number, among tensors, from being taken for no bias.
func (c *collector) refusePlainBias(entries types.Dict, at place) error {
	plain, amongTensors := "", false
	for i, entry := range entries {
		key, subscript := spellKey(entry.Key, i)
		_, isTensor := c.found[at.child(key, subscript).name]
		amongTensors = amongTensors || isTensor
		if _, isNumber := entry.Value.(float64); isNumber && isBiasName(key) {
			plain = key
		}
	}
	if plain != "" && amongTensors {
		return fmt.Errorf("%.40q is a Python number; save it as a tensor, as the weights are", plain)
	}
	return nil
}

func isBiasName(key string) bool {
	key = strings.TrimRight(strings.ToLower(key), "0123456789")
	return key == "b" || strings.HasSuffix(key, "bias")
}

// spellKey names a key that is neither text nor a number by its position.
func spellKey(key pickled, position int) (name, subscript string) {
	switch key := key.(type) {
	case string:
		return key, "[" + strconv.Quote(key) + "]"
	case int, float64:
		return fmt.Sprint(key), fmt.Sprintf("[%v]", key)
	}
	return fmt.Sprintf("#%d", position), fmt.Sprintf("[KEY%d]", position)
}

func (c *collector) visitObject(o *object, at place) error {
	t, isTensor, err := rebuild(o, c.held)
	if err != nil {
		return damagedTorch(err)
	}
	if isTensor {
		return c.add(t, at)
	}
	err = c.visitEntries(o.entries, at, false)
	if err != nil {
		return err
	}
	if o.class == "collections.OrderedDict" {
		return c.visitPairs(o.args, at)
	}
	attributes, found := o.state.(*types.Dict)
	// A class such as EasyDict has each entry as an attribute too.
	if found && len(o.entries) == 0 {
		return c.visitEntries(*attributes, at, true)
	}
	if len(o.items) > 0 {
		return c.visitItems(o.items, at)
	}
	return c.visitItems(o.args, at) // as a named tuple keeps them
}

// visitPairs searches an OrderedDict of Python 2, whose one argument is a list of its keys and values.
func (c *collector) visitPairs(args []pickled, at place) error {
	pairs, _ := argument[pickled](args, 0)
	for _, pair := range sequence(pairs) {
		key, _ := argument[pickled](sequence(pair), 0)
		value, _ := argument[pickled](sequence(pair), 1)
		err := c.visitEntries(types.Dict{{Key: key, Value: value}}, at, false)
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) add(t Tensor, at place) error {
	_, taken := c.found[at.name]
	switch {
	case taken:
		return fmt.Errorf("two of its tensors are both called %q", at.name)
	case len(c.found) == mostTensors:
		return fmt.Errorf("it has more than the limit of %d tensors; save the state_dict() alone", mostTensors)
	case t.Count() > mostNumbers-c.numbers:
		return fmt.Errorf("its tensors have more than the limit of %d numbers", mostNumbers)
	}
	c.numbers += t.Count()
	t.Key = at.key
	t.Holder = at.holder
	c.found[at.name] = t
	return nil
}
