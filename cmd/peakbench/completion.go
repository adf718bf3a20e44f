package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/peakbench/peakbench/bench"
)

func completeTask(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	tasks, _, _ := bench.Harness{}.Describe() // an error leaves nothing to offer
	return completeName(tasks, typed)
}

func completeAlgorithm(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	_, algorithms, _ := bench.Harness{}.Describe()
	return completeName(algorithms, typed)
}

// completeName offers names, and after a colon their parameters.
func completeName(known []bench.Description, typed string) (offers []string, _ cobra.ShellCompDirective) {
	name, _, inParameters := strings.Cut(typed, ":")
	if !inParameters {
		for _, d := range known {
			offers = append(offers, cobra.CompletionWithDesc(d.Name, d.Summary))
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
	finished := typed[:strings.LastIndexAny(typed, ":,")+1]
	for _, d := range known {
		for _, p := range d.Parameters {
			if d.Name == name {
				offers = append(offers, cobra.CompletionWithDesc(finished+p.Key+"=", p.Help))
			}
		}
	}
	return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
}

func complete(cmd *cobra.Command, flag string, offer cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, offer))
}
