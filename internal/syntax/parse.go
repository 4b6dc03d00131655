package syntax

import "kinduct/internal/source"

func pending(f *source.File) error {
	return source.Errorf(source.Pos{File: f, Line: 1, Column: 1}, "the parser is not written yet")
}

// ParseModule parses the first module of a file. Text before and after it is skipped.
func ParseModule(f *source.File) (*Module, error) { return nil, pending(f) }

// ParseExpr parses a file that holds one expression.
func ParseExpr(f *source.File) (Expr, error) { return nil, pending(f) }

// ParseConfig parses a model file.
func ParseConfig(f *source.File) (*Config, error) { return nil, pending(f) }

// ParseConfigValue parses a file that holds one value in the syntax of a model file.
func ParseConfigValue(f *source.File) (ConfigValue, error) { return ConfigValue{}, pending(f) }
