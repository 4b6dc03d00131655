package solver

import (
	"fmt"
	"math"
	"strconv"

	"kinduct/internal/base/tuning"
	"kinduct/solver/internal/sexpr"
)

// metered puts a query between two readings of Z3's counter of work. The limit is lifted at once, since it would
// also cut a later push or assert short.
func metered(query string, limit tuning.Work) string {
	const reading = "(get-info :rlimit)\n"
	if limit > 0 {
		query = fmt.Sprintf("(set-option :rlimit %d)\n%s(set-option :rlimit 0)\n", min(limit, math.MaxUint32), query)
	}
	return reading + query + reading
}

// readMetered reads the reply to a metered query, and counts its work.
func (l *link) readMetered() (reply sexpr.Node, err error) {
	before, err := l.readCounter()
	if err != nil {
		return reply, err
	}
	if reply, err = l.read(); err != nil {
		return reply, err
	}
	after, err := l.readCounter()
	l.spent += tuning.Work(after - before) // some versions print only 32 bits of the counter
	return reply, err
}

func (l *link) readCounter() (uint32, error) {
	reply, err := l.read()
	if err != nil {
		return 0, err
	}
	if len(reply.List) == 2 {
		if count, err := strconv.ParseUint(reply.List[1].Atom, 10, 64); err == nil {
			return uint32(count), nil
		}
	}
	return 0, l.unexpected(reply)
}
