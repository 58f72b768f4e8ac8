// Starts `cgtproof lsp` for theorem files, and shows which theorems are proved.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

// VS Code draws every hint as the same dots, so a theorem still being checked would look proved.
function labelHints(context, code, contentText, colour) {
  const after = { contentText, color: new vscode.ThemeColor(colour), margin: "0 0 0 2em" };
  const label = vscode.window.createTextEditorDecorationType({ after, isWholeLine: true });
  const draw = () => {
    for (const editor of vscode.window.visibleTextEditors) {
      const found = vscode.languages.getDiagnostics(editor.document.uri);
      const hints = found.filter((each) => each.source === "cgtproof" && each.code === code);
      editor.setDecorations(label, hints.map((each) => each.range));
    }
  };
  context.subscriptions.push(
    label,
    vscode.languages.onDidChangeDiagnostics(draw),
    vscode.window.onDidChangeVisibleTextEditors(draw),
  );
}

exports.activate = async (context) => {
  labelHints(context, "proved", "✓ proved", "testing.iconPassed");
  labelHints(context, "checking", "checking…", "descriptionForeground");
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
