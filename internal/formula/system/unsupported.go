package system

import (
	"fmt"

	"kinduct/internal/tla/source"
)

// Unsupported says that a construct has no encoding. It makes a verdict unknown: the model is not wrong.
type Unsupported struct {
	Pos    source.Pos
	Reason string
}

func (u *Unsupported) Error() string {
	if u.Pos.File == nil {
		return u.Reason
	}
	return fmt.Sprintf("%s:%d:%d: %s", u.Pos.File.Path, u.Pos.Line, u.Pos.Column, u.Reason)
}
