//go:build !linux && !darwin

package child

func killWhenWeDie(int) (release func()) { return func() {} }

func suspended(int) bool { return false }

// Unread cannot tell on this system how much of its input the program has not read yet.
func (p *Process) Unread() (n int, known bool) { return 0, false }
