// This keeps the Go files that some npm packages hold out of `go build ./...`.
module github.com/uai-runtime/uai/editors/vscode
