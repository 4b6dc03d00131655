package main

import (
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"kinduct/solver"
)

// version is set by the linker in a release.
var version string

func release() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func (s *session) versionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "version",
		Short:   "Show the version of kinduct and of the solver that it finds",
		Example: "  kinduct version --solver /usr/local/bin/z3",
		Args:    cobra.NoArgs,
	}
	var command string
	solverFlag(cmd, &command)
	cmd.Run = func(cmd *cobra.Command, _ []string) {
		s.out.Linef("kinduct %s (%s, %s/%s)", release(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		if found, err := solver.Version(cmd.Context(), command); err != nil {
			s.out.Linef("solver: none, since kinduct %v", err)
		} else {
			s.out.Linef("solver: %s", found)
		}
	}
	return cmd
}
