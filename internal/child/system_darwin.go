package child

import (
	"slices"

	"golang.org/x/sys/unix"
)

func killWhenWeDie(int) (release func()) { return func() {} }

// suspended reports whether a process of a group is stopped.
func suspended(group int) bool {
	const stopped = 4 // SSTOP in <sys/proc.h>
	members, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", group)
	return slices.ContainsFunc(members, func(member unix.KinfoProc) bool { return member.Proc.P_stat == stopped })
}

// Unread cannot tell on this system how much of its input the program has not read yet.
func (p *Process) Unread() (n int, known bool) { return 0, false }
