package child

import (
	"bytes"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// killWhenWeDie has the kernel kill a process group even if we are killed outright.
//
// When one end of a pipe is closed, the owner of the other end is sent a signal, as
// fcntl(2) describes under O_ASYNC. We hold both ends, so the group is made the owner of
// both: which of them our death closes first is not defined.
func killWhenWeDie(group int) (release func()) {
	var ends [2]int
	if unix.Pipe2(ends[:], unix.O_CLOEXEC) != nil {
		return func() {}
	}
	// A system that refuses any of this still runs the program.
	for _, end := range ends {
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETOWN, -group)
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETSIG, int(unix.SIGKILL))
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETFL, unix.O_ASYNC)
	}
	return func() {
		for _, end := range ends {
			_ = unix.Close(end)
		}
	}
}

// suspended reports whether someone has stopped a process of a group. One that was
// stopped for using the terminal waits in vain, and does not count.
func suspended(group int) bool {
	// The places of the fields of proc_pid_stat(5), after the program's name.
	const state, stopSignal = 0, 49
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if its, _ := unix.Getpgid(pid); its != group {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat") // it may have ended
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) <= stopSignal || fields[state] != "T" {
			continue
		}
		signal, _ := strconv.Atoi(fields[stopSignal])
		if signal != int(unix.SIGTTIN) && signal != int(unix.SIGTTOU) {
			return true
		}
	}
	return false
}

// Unread returns how many of the bytes written to In the program has not read yet.
func (p *Process) Unread() (n int, known bool) {
	pipe, err := p.In.SyscallConn()
	if err != nil {
		return 0, false
	}
	_ = pipe.Control(func(fd uintptr) { // it is not called if the pipe is closed
		count, err := unix.IoctlGetUint32(int(fd), unix.TIOCINQ)
		n, known = int(count), err == nil
	})
	return n, known
}
