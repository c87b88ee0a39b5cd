package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/uai-runtime/uai/internal/cli/balance"
	"github.com/uai-runtime/uai/internal/cli/console"
	"github.com/uai-runtime/uai/internal/load/sheet"
	"github.com/uai-runtime/uai/internal/tools/sandbox"
	"github.com/uai-runtime/uai/internal/tools/tune"
	"github.com/uai-runtime/uai/internal/tools/worksheet"
	"github.com/uai-runtime/uai/pkg/model"
)

// maxSheetBytes is far above what the largest project exports.
const maxSheetBytes = 64 << 20

func (a *app) sheetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sheet FILE",
		Short: "List the numbers for a spreadsheet, or write its edits back",
		Long: `Lists every number that can be tuned, as CSV. Edit the column "value" in a spreadsheet, and --apply
writes those rows back: all or none, keeping every other byte of the files.`,
		Example: `  uai sheet soldier.yaml --out tuning.csv
  uai sheet soldier.yaml --apply tuning.csv
  uai sheet soldier.yaml --variant hard --out hard.csv  # the numbers in force on hard`,
		Args: takes("a file"),
	}
	var numbers *tune.Numbers
	out := outputFlag(cmd, "out", outputKind{"an unedited sheet", func(old io.Reader) bool {
		file, err := readSheet("", old)
		return err == nil && worksheet.IsSpent(numbers, file)
	}}, "write the sheet to `FILE`, not to standard output")
	apply := cmd.Flags().String("apply", "", "write back the rows of the sheet `FILE` whose value was edited")
	cmd.MarkFlagsMutuallyExclusive("out", "apply")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		game, err := a.load(args[0], sandbox.Options{})
		if err != nil {
			return err
		}
		numbers, err = tune.NumbersOf(game.Project)
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("apply") {
			return a.applySheet(numbers, *apply)
		}
		content, count := worksheet.Export(numbers)
		if err := a.write(out, game.Project, content); err != nil || out.path == "" {
			return err
		}
		a.besides(out.path).Linef("Wrote %s to %s", console.Count(count, "number"), out.path)
		return nil
	}
	return cmd
}

func readSheet(path string, from io.Reader) (model.File, error) {
	data, err := io.ReadAll(io.LimitReader(from, maxSheetBytes+1))
	if len(data) > maxSheetBytes {
		err = fmt.Errorf("%s is larger than the limit of 64 MiB", path)
	}
	return model.File{Path: path, Text: sheet.Text(data)}, err
}

func (a *app) applySheet(numbers *tune.Numbers, path string) error {
	from, err := os.Open(path)
	if err != nil {
		return err
	}
	defer from.Close()
	file, err := readSheet(path, from)
	if err != nil {
		return err
	}
	edits, warnings, err := worksheet.Read(numbers, file)
	if err != nil {
		return a.nothingWritten(err)
	}
	a.err.Diagnostics(warnings)
	if len(edits.Values) == 0 {
		a.out.Linef("Nothing to write: %s has no edit that the files lack", path)
		return nil
	}
	draft, err := tryValues(numbers, edits.Values)
	if mistakes, invalid := errors.AsType[model.Diagnostics](err); invalid {
		for _, at := range edits.Blame(mistakes, func(values map[int]float64) error {
			_, err := tryValues(numbers, values)
			return err
		}) {
			a.err.Linef("Cell %s gives %s the value %v, which makes the project invalid.", edits.Cells[at].Label(),
				numbers.All[at].Address, edits.Values[at])
		}
		// These quote lines that are in no file yet.
		a.err.Linef("With the edits in %s, the files would read as below. Correct those values in the sheet.", path)
	}
	if err != nil {
		return a.nothingWritten(err)
	}
	if err := draft.Save(); err != nil {
		return err
	}
	balance.Changes(a.out, draft.Changes())
	a.out.Linef("Wrote %s", console.Count(len(edits.Values), "number"))
	return nil
}

func tryValues(numbers *tune.Numbers, values map[int]float64) (*tune.Draft, error) {
	draft, err := numbers.Try(values)
	if err != nil {
		return nil, err
	}
	return draft, checkDraft(draft)
}

// checkDraft makes sure that changed files mean what was asked, and are valid under every variant.
func checkDraft(draft *tune.Draft) error {
	found, err := sandbox.Diagnose(draft.Project, nil, sandbox.Options{})
	if found.HasErrors() {
		return found
	}
	return errors.Join(err, draft.Check())
}

// nothingWritten prints why changes were refused.
func (a *app) nothingWritten(err error) error {
	a.printError(err)
	a.err.Linef("Nothing was written.")
	return errFailed
}
