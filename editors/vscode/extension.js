// Starts `uai lsp`, which does all the work.
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

/** @type {LanguageClient | undefined} */
let client;

async function deactivate() {
  const running = client;
  client = undefined;
  if (running?.isRunning()) await running.dispose();
}

/** @param {vscode.LogOutputChannel} outputChannel */
async function restart(outputChannel) {
  await deactivate();
  const command = vscode.workspace.getConfiguration('uai').get('path', 'uai');
  // The server leaves alone whichever of these files are in no project.
  const documentSelector = [{ scheme: 'file', pattern: '**/*.{yaml,yml,json,csv}' }];
  client = new LanguageClient('uai', 'uai', { command, args: ['lsp'] }, { documentSelector, outputChannel });
  try {
    await client.start();
  } catch {
    void vscode.window.showErrorMessage(`"${command} lsp" did not start. Install uai, or give its place in the setting uai.path.`);
  }
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const output = vscode.window.createOutputChannel('uai', { log: true });
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand('uai.restart', () => restart(output)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('uai.path') && restart(output)),
  );
  await restart(output);
}

module.exports = { activate, deactivate };
