package experiment

import "fmt"

// A Network is one of the eight tasks of Ventresca and Ombuki.
type Network struct{ Task, Net, Arch string }

// String returns the task's name in a plan.
func (n Network) String() string { return fmt.Sprintf("%s:net=%s,arch=%s", n.Task, n.Net, n.Arch) }

// Networks returns the eight, in the order of the paper's tables.
func Networks() (networks []Network) {
	for _, task := range []string{"henon", "pendulum"} {
		for _, net := range []string{"ctrnn", "snn"} {
			networks = append(networks, Network{task, net, "fixed"}, Network{task, net, "adaptive"})
		}
	}
	return networks
}

// NetworkNames returns the names of the Networks.
func NetworkNames() (names []string) {
	for _, n := range Networks() {
		names = append(names, n.String())
	}
	return names
}
