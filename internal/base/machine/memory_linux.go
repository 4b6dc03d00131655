package machine

import (
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"strconv"
	"strings"
	"syscall"
)

func memory() int64 {
	least := int64(unknownMemory)
	var info syscall.Sysinfo_t
	if syscall.Sysinfo(&info) == nil {
		least = int64(info.Totalram) * int64(info.Unit)
	}
	used := usage()
	return min(least, containerLimit(os.DirFS("/")), left(syscall.RLIMIT_AS, used.virtual), left(syscall.RLIMIT_DATA, used.data))
}

func left(resource int, used int64) int64 {
	var limit syscall.Rlimit
	if syscall.Getrlimit(resource, &limit) != nil || limit.Cur > math.MaxInt64 {
		return math.MaxInt64
	}
	return int64(limit.Cur) - used
}

// containerLimit is the least limit of the process's control groups, of either version, and of those above them.
func containerLimit(root fs.FS) int64 {
	least := int64(math.MaxInt64)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for line := range strings.Lines(string(groups)) {
		fields := strings.SplitN(strings.TrimSpace(line), ":", 3)
		if len(fields) < 3 || fields[1] != "" && fields[1] != "memory" {
			continue
		}
		name := "memory.max"
		if fields[1] == "memory" {
			name = "memory.limit_in_bytes"
		}
		for group := path.Join("/", fields[2]); ; group = path.Dir(group) {
			text, _ := fs.ReadFile(root, path.Join("sys/fs/cgroup", fields[1], group, name))
			if limit, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64); err == nil {
				least = min(least, limit)
			}
			if group == "/" {
				break
			}
		}
	}
	return least
}

type sizes struct{ virtual, resident, data int64 }

func usage() sizes {
	var virtual, resident, data, other int64
	text, _ := os.ReadFile("/proc/self/statm")
	fmt.Sscan(string(text), &virtual, &resident, &other, &other, &other, &data)
	page := int64(os.Getpagesize())
	return sizes{virtual * page, resident * page, data * page}
}

// Resident is the memory that the process holds now, mapped files included.
func Resident() int64 { return usage().resident }

// Release takes whole pages of a mapping out of the process's memory. Those of a file keep their contents.
func Release(pages []byte) { syscall.Madvise(pages, syscall.MADV_DONTNEED) }

// UseHugePages speeds up the random reading of a large mapping.
func UseHugePages(pages []byte) { syscall.Madvise(pages, syscall.MADV_HUGEPAGE) }
