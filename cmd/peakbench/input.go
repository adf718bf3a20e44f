package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/functions"
	"github.com/peakbench/peakbench/internal/textfile"
)

// readGenomes reads them all, so that a malformed one is refused before any work.
func readGenomes(cmd *cobra.Command, space *functions.Space, file []string) (functions.Batch, error) {
	const lineMiB, totalMiB, overhead = 64, 512, 128
	const wrappedBytes = 1 << 16
	in, name := cmd.InOrStdin(), "standard input"
	if len(file) > 0 && file[0] != "-" {
		opened, err := os.Open(file[0])
		if err != nil {
			return functions.Batch{}, err
		}
		defer opened.Close()
		in, name = opened, file[0]
	}
	var read []functions.Batch
	var unfinished []byte
	err := textfile.Lines(interruptible(cmd.Context(), in), name, lineMiB, func(line []byte) error {
		if len(read)*(space.Bytes()+overhead) > totalMiB<<20 {
			return fmt.Errorf("the genomes pass the limit of %d MiB; split the file", totalMiB)
		}
		if space.Variables != nil {
			// The table of best answers wraps long values over several lines.
			line = append(unfinished, line...)
			unfinished = nil
			if len(line) < wrappedBytes && endsEarly(line) {
				unfinished = fmt.Appendf(nil, "%s ", line)
				return nil
			}
		}
		genome, err := space.Decode(line)
		read = append(read, genome)
		return err
	})
	if err == nil && unfinished != nil {
		err = errors.New(name + " ends within a genome")
	}
	if err == nil && len(read) == 0 {
		err = errors.New(name + ` has no genome; write one a line, as {"reals":[…],"bits":"0110…"}`)
	}
	if err != nil {
		return functions.Batch{}, err
	}
	genomes := space.NewBatch(len(read))
	for i, genome := range read {
		genomes.At(i).Set(genome.At(0))
	}
	return genomes, nil
}

// endsEarly reports whether text is only the start of a JSON value.
func endsEarly(text []byte) bool {
	return errors.Is(json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage)), io.ErrUnexpectedEOF)
}

// interruptible returns a reader that ends with the context, even while it waits for a terminal.
func interruptible(ctx context.Context, r io.Reader) io.Reader {
	pipe, feed := io.Pipe()
	context.AfterFunc(ctx, func() { feed.CloseWithError(context.Cause(ctx)) })
	go func() {
		_, err := io.Copy(feed, r)
		feed.CloseWithError(err)
	}()
	return pipe
}
