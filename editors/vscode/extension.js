// Starts `cgtproof lsp` for theorem files.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = async (context) => {
  const [command, ...args] = vscode.workspace.getConfiguration("cgtproof").get("command");
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.{cgt,cgt.txt}");
  context.subscriptions.push(fileEvents);
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "cgt" }));
  const options = { documentSelector, synchronize: { fileEvents } };
  client = new LanguageClient("cgtproof", "cgtproof", { command, args }, options);
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `${command} did not start. Install cgtproof with the extra "editor", ` +
        "and give its path in the setting cgtproof.command.",
    );
  }
};

exports.deactivate = () => (client?.isRunning() ? client.stop() : undefined);
