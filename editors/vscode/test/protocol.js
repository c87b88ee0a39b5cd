// Drives `uai lsp` through Microsoft's protocol library, with Windows line ends. cmd/uai/editors_test.go starts it in a
// copy of editors/testdata.
const assert = require('node:assert/strict');
const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { readFileSync } = require('node:fs');
const { pathToFileURL } = require('node:url');
const lsp = require('vscode-languageserver-protocol/node');
const { TextDocument } = require('vscode-languageserver-textdocument');

/** @param {string} path */
function read(path) {
  return TextDocument.create(pathToFileURL(path).href, 'yaml', 1, readFileSync(path, 'utf8').replace(/\r?\n/g, '\r\n'));
}

/** @param {number} line @param {number} character @param {number} length */
function range(line, character, length) {
  return { start: { line, character }, end: { line, character: character + length } };
}

async function main() {
  const server = spawn('uai', ['lsp', '--stdio'], { stdio: ['pipe', 'pipe', 'inherit'] });
  const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
  const [root, guard] = [read('ai/root.yaml'), read('ai/lib/guard.yaml')];
  const textDocument = { uri: guard.uri };
  connection.listen();

  /**
   * Replaces line 7, and gives the diagnostics of that version.
   * @param {string} text
   * @returns {Promise<lsp.Diagnostic[]>}
   */
  function typeLine(text) {
    const contentChanges = [{ range: { start: { line: 7, character: 0 }, end: { line: 8, character: 0 } }, text: `${text}\r\n` }];
    const { version } = TextDocument.update(guard, contentChanges, guard.version + 1);
    return new Promise((resolve) => {
      connection.onNotification(lsp.PublishDiagnosticsNotification.type, (published) => {
        if (published.uri === guard.uri && published.version === version) resolve(published.diagnostics);
      });
      void connection.sendNotification(lsp.DidChangeTextDocumentNotification.type, { textDocument: { uri: guard.uri, version }, contentChanges });
    });
  }

  await connection.sendRequest(lsp.InitializeRequest.type, { processId: process.pid, rootUri: null, capabilities: {} });
  await connection.sendNotification(lsp.InitializedNotification.type, {});
  await connection.sendNotification(lsp.DidOpenTextDocumentNotification.type, {
    textDocument: { uri: guard.uri, languageId: 'yaml', version: 1, text: guard.getText() },
  });

  // A string's length counts UTF-16 units, as the protocol does.
  const start = '          - log: "😴 é {';
  const diagnostics = await typeLine(`${start}helth}"`);
  assert.deepEqual(diagnostics.map((d) => [d.code, d.range]), [['unknown-key', range(7, start.length, 5)]]);
  const actions = await connection.sendRequest(lsp.CodeActionRequest.type, { textDocument, range: diagnostics[0].range, context: { diagnostics } });
  const fix = /** @type {lsp.CodeAction} */ (actions?.[0]);
  assert.deepEqual(fix.edit?.changes, { [guard.uri]: [{ range: diagnostics[0].range, newText: 'health' }] });

  const halfTyped = `${start}max(1, hea`;
  await typeLine(halfTyped);
  const offers = await connection.sendRequest(lsp.CompletionRequest.type, { textDocument, position: { line: 7, character: halfTyped.length } });
  const offer = /** @type {lsp.CompletionList} */ (offers).items.find((item) => item.label === 'health');
  assert.deepEqual(offer?.textEdit, { range: range(7, halfTyped.length - 3, 3), newText: 'health' });

  assert.deepEqual(await typeLine(`${start}health}"`), []);
  const position = { line: 7, character: start.length };
  assert.deepEqual(await connection.sendRequest(lsp.DefinitionRequest.type, { textDocument, position }), [{ uri: root.uri, range: range(3, 2, 6) }]);

  const renamed = await connection.sendRequest(lsp.RenameRequest.type, { textDocument, position, newName: 'vigor' });
  for (const file of [root, guard]) {
    assert.equal(TextDocument.applyEdits(file, renamed?.changes?.[file.uri] ?? []), file.getText().replaceAll('health', 'vigor'));
  }

  await connection.sendRequest(lsp.ShutdownRequest.type);
  const exit = once(server, 'exit');
  await connection.sendNotification(lsp.ExitNotification.type);
  assert.deepEqual(await exit, [0, null]);
}

main().catch((failure) => {
  console.error(failure);
  process.exit(1);
});
