package project

import (
	"regexp"
	"strings"

	"github.com/uai-runtime/uai/internal/base/diag"
	"github.com/uai-runtime/uai/internal/load/decode"
)

var (
	namesDefinitions = regexp.MustCompile(`(?im)^[^#\n]*(include|\.(ya?ml|json)\b)`)
	namesSheet       = regexp.MustCompile(`(?im)^[^#\n]*\.(csv|tsv|tab|txt)\b`)
)

// lossIn tells whether the lost part of a file may name other files, or is not to be seen at all.
func lossIn(text string, followedIncludes bool) diag.Loss {
	if text == "" || strings.ContainsAny(text, "\x00\uFFFD") || namesSheet.MatchString(text) ||
		!followedIncludes && namesDefinitions.MatchString(text) {
		return diag.FilesLost
	}
	return diag.DefinitionsLost
}

// hasLostSection reports whether a mistake hides definitions that other places are likely to name.
func hasLostSection(document *decode.Node) bool {
	for _, section := range document.Entries() {
		if section.Value.Is(decode.Invalid) && !isLeafSection(section.Key.Text) {
			return true
		}
	}
	return document.Is(decode.Invalid) || document.Get("include").Broken() || document.LostGroup
}

// isLeafSection reports whether nothing else refers to what a section holds.
func isLeafSection(name string) bool {
	return name == "tests" || name == "experiments" || name == "description"
}

// hasLostDeclaration reports whether a mistake hides something that the game supplies, or its signature.
func hasLostDeclaration(host *decode.Node) bool {
	for _, section := range host.Entries() {
		for _, entry := range section.Value.Entries() {
			standIn := entry.Value.Get("sandbox")
			ofAction := section.Key.Text == "actions"
			if section.Key.Text == "sandbox" {
				standIn = entry.Value
				ofAction = entry.Key.Text == "actions"
			}
			if n := entry.Value; n.Is(decode.Invalid) || n.LostGroup || !ofAction && standIn.Broken() {
				return true
			}
		}
		if section.Value.Is(decode.Invalid) {
			return true
		}
	}
	return host.LostGroup
}
