// Package layout holds the source to its architecture: the direction of imports, and who may do what.
package layout
