import * as vscode from "vscode";
import { isOurs, LanguageDetector } from "./languages";
import { PreviewPanel } from "./preview_panel";
import { messageOf, Server } from "./server";

let running: Server | undefined;

export function activate({ subscriptions, extensionUri }: vscode.ExtensionContext): void {
    const { commands, window, workspace } = vscode;
    const server = new Server();
    running = server;
    const detector = new LanguageDetector(server);
    const detect = () => detector.checkVisibleEditors();
    const restart = () => server.restart().then(detect);

    async function showPreview(uri?: vscode.Uri): Promise<void> {
        const editor = uri ? await window.showTextDocument(uri) : window.activeTextEditor;
        if (editor && isOurs(editor.document) && (await server.require(true)))
            PreviewPanel.show(server, extensionUri, editor);
    }

    async function newLevel(clicked?: vscode.Uri): Promise<void> {
        if (!(await server.require(true))) return;
        const art = clicked ?? (await window.showOpenDialog({ title: "Choose an image or a map to light" }))?.[0];
        if (!art) return;
        try {
            await showPreview(vscode.Uri.parse(await server.ask<string>("newLevel", art)));
        } catch (error) {
            // Only a modal message is plain text. Another would turn a map's text into links.
            await window.showErrorMessage("Cannot make a level.", { modal: true, detail: messageOf(error) });
        }
    }

    subscriptions.push(
        commands.registerCommand("lightbake.showPreview", showPreview),
        commands.registerCommand("lightbake.newLevel", newLevel),
        commands.registerCommand("lightbake.restart", restart),
        window.onDidChangeVisibleTextEditors(detect),
        workspace.onDidSaveTextDocument(detect),
        workspace.onDidGrantWorkspaceTrust(restart),
        workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("lightbake.path") && restart()),
    );
    void detect();
}

export function deactivate(): Promise<void> | undefined {
    return running?.dispose();
}
