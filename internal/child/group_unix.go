//go:build unix

package child

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
)

func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

func killGroup(leader *os.Process) {
	_ = syscall.Kill(-leader.Pid, syscall.SIGKILL) // the group may be gone already
	_ = leader.Kill()
}

// terminated reports whether a program, or a shell's child, was told to end.
func terminated(state *os.ProcessState) bool {
	status, _ := state.Sys().(syscall.WaitStatus)
	signal := syscall.Signal(status.ExitStatus() - 128)
	if status.Signaled() {
		signal = status.Signal()
	}
	return slices.Contains([]syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGKILL}, signal)
}
