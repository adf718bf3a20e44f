package child

import "syscall"

// dieWithParent covers the case that we are killed outright.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
