package itf

// TLC's JSON dump does not tell a set from a sequence, a model value from a string, or a key from its text. So its
// states cannot be decoded, only compared with those of a spec.

import (
	"encoding/json"
	"errors"
	"slices"

	"kinduct/internal/tla/value"
)

// dump is a counterexample of TLC's. A state is its number and its variables, and an action is a state, a
// description and a state.
type dump struct {
	State  [][2]any `json:"state"`
	Action [][3]any `json:"action"`
}

func ordinal(state any) int {
	if pair, ok := state.([]any); ok && len(pair) == 2 {
		state = pair[0]
	}
	number, _ := state.(json.Number)
	n, _ := number.Int64()
	return int(n)
}

func (d *dump) asFile() (f file[object], err error) {
	f.Vars, f.States = []string{}, make([]object, len(d.State))
	for _, state := range d.State {
		n := ordinal(state[0])
		fields, ok := state[1].(object)
		if !ok || n < 1 || n > len(f.States) || f.States[n-1] != nil {
			return f, errors.New("this is not a dump of TLC's: its states must be records, numbered from 1")
		}
		f.States[n-1] = fields
	}
	for _, action := range d.Action {
		if to := ordinal(action[2]); to <= ordinal(action[0]) {
			f.Loop = new(to - 1)
		}
	}
	return f, nil
}

// IsDump says that the trace is TLC's, which is read by Shows and not by Decode.
func (s *Stored) IsDump() bool { return s.isDump }

// Shows says whether TLC would write a value as this variable of state i. The error is for a variable that it lacks.
func (s *Stored) Shows(i int, variable string, v value.Value) (bool, error) {
	node, err := s.field(i, variable)
	return err == nil && shows(node, v), err
}

func shows(node any, v value.Value) bool {
	list, isList := node.([]any)
	switch v := v.(type) {
	case value.Bool:
		return node == any(bool(v))
	case *value.Atom:
		return node == any(v.Text())
	case *value.Set:
		if !isList || len(list) != v.Len() {
			return false
		}
		left := slices.Clone(list)
		for _, member := range v.Elems() {
			at := slices.IndexFunc(left, func(item any) bool { return shows(item, member) })
			if at < 0 {
				return false
			}
			left[at] = left[0]
			left = left[1:]
		}
		return true
	case *value.Func:
		if isList {
			return v.IsSeq() && slices.EqualFunc(list, v.Vals(), shows)
		}
		fields, ok := node.(object)
		for i, key := range v.Keys() {
			text := key.String()
			if atom, named := key.(*value.Atom); named {
				text = atom.Text()
			}
			ok = ok && shows(fields[text], v.Vals()[i])
		}
		return ok && len(fields) == v.Len()
	}
	return node == any(json.Number(v.String()))
}
