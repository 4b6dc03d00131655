// Package specs holds the bundled models: three protocols in TLA+, each with its model file and a faulty variant.
package specs

import (
	"embed"
	"io/fs"
)

//go:embed *.tla *.cfg
var files embed.FS

// FS returns the modules and model files, all in its root folder.
func FS() fs.FS { return files }
