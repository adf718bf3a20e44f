// Package store keeps a study in a folder. It writes the records, reads them in every format that a
// release has written, joins folders, and sets runs aside. docs/format.md describes the files.
//
// Reading a study runs nothing.
package store
