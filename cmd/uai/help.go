package main

import "github.com/spf13/cobra"

// checkHelpTopics makes cobra's own commands refuse a word that they do not know, as the others do.
func checkHelpTopics(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, words []string) error {
				topic, rest, err := root.Find(words)
				if err != nil {
					return err
				}
				return cobra.NoArgs(topic, rest)
			}
		case "completion":
			// Only a command that runs has its arguments checked.
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
	}
}
