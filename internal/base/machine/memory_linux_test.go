package machine

import (
	"math"
	"testing"
	"testing/fstest"
)

func TestContainerLimit(t *testing.T) {
	for want, files := range map[int64]map[string]string{
		math.MaxInt64: {"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "max\n"},
		500:           {"proc/self/cgroup": "0::/a/b\n", "sys/fs/cgroup/a/b/memory.max": "900\n", "sys/fs/cgroup/a/memory.max": "500\n"},
		700:           {"proc/self/cgroup": "5:cpu:/x\n4:memory:/hidden\n", "sys/fs/cgroup/memory/memory.limit_in_bytes": "700\n"},
	} {
		root := fstest.MapFS{}
		for name, text := range files {
			root[name] = &fstest.MapFile{Data: []byte(text)}
		}
		if got := containerLimit(root); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}
