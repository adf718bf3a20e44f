// Package results is where a program finds what came out of a study.
//
// A [Study] joins three layers, each a package that knows only those before it:
//
//   - record has the manifest and the records;
//   - analysis turns records into typed numbers;
//   - report presents those as tables, and page as figures and a web page.
//
// Package exchange reads and writes other tools' formats, and table and figure render
// plain data. None of them knows a task or an algorithm, so a stored study can be read
// without the code that ran it, and reading one runs nothing.
package results
