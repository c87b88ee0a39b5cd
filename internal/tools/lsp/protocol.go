package lsp

import "encoding/json"

// These are the few parts of the protocol's types that the server reads or writes. The Go modules that have them all
// would add their own dependencies, in one case over 200, to the module graph of every game.

// position counts lines and UTF-16 units from 0.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type workspaceEdit struct {
	Changes map[string][]textEdit `json:"changes"`
}

type folder struct{ URI string }

type initializeParams struct {
	RootURI          string
	WorkspaceFolders []folder
	Capabilities     struct {
		TextDocument struct {
			Completion struct{ CompletionItem struct{ SnippetSupport bool } }
		}
	}
}

// params holds the parameters of every other message. Each uses a few of them.
type params struct {
	TextDocument struct {
		URI, Text string
		Version   int
	}
	ContentChanges []struct {
		// Range is nil for the whole text.
		Range *span
		Text  string
	}
	Position position
	Range    span
	Context  struct{ IncludeDeclaration bool }
	NewName  string
	Query    string
	Command  string
	// Arguments are those of a command. Another server's may be anything.
	Arguments []json.RawMessage
	Event     struct{ Added []folder }
}

type diagnostic struct {
	Range    span   `json:"range"`
	Severity int    `json:"severity"`
	Code     string `json:"code"`
	Source   string `json:"source"`
	Message  string `json:"message"`
}

type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

// The severities of diagnostics, and the types of messages.
const (
	levelError   = 1
	levelWarning = 2
	levelInfo    = 3
)

type message struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}

type completionItem struct {
	Label            string   `json:"label"`
	Kind             int      `json:"kind"`
	Detail           string   `json:"detail,omitempty"`
	Documentation    string   `json:"documentation,omitempty"`
	SortText         string   `json:"sortText"`
	InsertTextFormat int      `json:"insertTextFormat,omitempty"`
	TextEdit         textEdit `json:"textEdit"`
}

const snippetFormat = 2

type completionList struct {
	IsIncomplete bool             `json:"isIncomplete"`
	Items        []completionItem `json:"items"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type hover struct {
	Contents markup `json:"contents"`
}

type symbolInformation struct {
	Name          string   `json:"name"`
	Kind          int      `json:"kind"`
	Location      location `json:"location"`
	ContainerName string   `json:"containerName,omitempty"`
}

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics"`
	IsPreferred bool          `json:"isPreferred"`
	Edit        workspaceEdit `json:"edit"`
}

type command struct {
	Title     string   `json:"title"`
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`
}

type codeLens struct {
	Range   span    `json:"range"`
	Command command `json:"command"`
}

// The protocol's own error codes.
const (
	codeNotInitialized = -32002
	codeCancelled      = -32800
	codeFailed         = -32803
)

const capabilities = `{
	"positionEncoding": "utf-16",
	"textDocumentSync": {"openClose": true, "change": 2, "save": {"includeText": false}},
	"completionProvider": {"triggerCharacters": [".", "/", "{", "(", "\"", "'"]},
	"hoverProvider": true,
	"definitionProvider": true,
	"referencesProvider": true,
	"documentSymbolProvider": true,
	"workspaceSymbolProvider": true,
	"renameProvider": {"prepareProvider": true},
	"codeActionProvider": {"codeActionKinds": ["quickfix"]},
	"codeLensProvider": {},
	"executeCommandProvider": {"commands": ["` + runTestCommand + `"]},
	"workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
}`
