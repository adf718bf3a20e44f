package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// A progress draws a bar with the time left for each stage, on a terminal only.
type progress struct {
	w   io.Writer
	bar *progressbar.ProgressBar
}

func newProgress(cmd *cobra.Command) *progress {
	if file, ok := cmd.ErrOrStderr().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		return &progress{w: file}
	}
	return &progress{}
}

func (p *progress) update(stage string, done, total int) {
	if p.w == nil {
		return
	}
	if done == 0 {
		p.clear()
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.w), progressbar.OptionSetDescription(stage), progressbar.OptionShowCount(),
			progressbar.OptionSetPredictTime(true), progressbar.OptionFullWidth(), progressbar.OptionClearOnFinish(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
	}
	_ = p.bar.Set(done) // a bar that cannot be drawn must not stop a study
}

func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
