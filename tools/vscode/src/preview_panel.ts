import { readFileSync } from "node:fs";
import { basename } from "node:path";
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient/node";
import { isOurs } from "./languages";
import type { FromWebview, ToWebview } from "./messages";
import { PictureRequests } from "./picture_requests";
import type { Handle, LightId, LightMove } from "./protocol";
import { messageOf, type Server } from "./server";

/** The lit preview. It shows the level of the last level or light list that was the active editor. */
export class PreviewPanel {
    private static current?: PreviewPanel;

    private readonly panel: vscode.WebviewPanel;
    private readonly requests: PictureRequests;
    private editor: vscode.TextEditor;

    static show(server: Server, extension: vscode.Uri, editor: vscode.TextEditor): void {
        if (PreviewPanel.current) PreviewPanel.current.panel.reveal(undefined, true);
        else PreviewPanel.current = new PreviewPanel(server, extension, editor);
    }

    private constructor(
        private readonly server: Server,
        extension: vscode.Uri,
        editor: vscode.TextEditor,
    ) {
        const folder = vscode.Uri.joinPath(extension, "dist", "webview");
        this.panel = vscode.window.createWebviewPanel(
            "lightbake.preview",
            "Preview",
            { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
            { enableScripts: true, localResourceRoots: [folder], retainContextWhenHidden: true },
        );
        const { webview } = this.panel;
        webview.html = readFileSync(vscode.Uri.joinPath(folder, "index.html").fsPath, "utf8")
            .replaceAll("{{source}}", webview.cspSource)
            .replaceAll("{{folder}}", webview.asWebviewUri(folder).toString());
        this.requests = new PictureRequests(server, (message) => this.post(message));
        this.editor = editor;
        this.follow(editor);

        const listeners = vscode.Disposable.from(
            webview.onDidReceiveMessage((message) => this.receive(message)),
            server.onOutdated(() => this.refresh()),
            this.panel.onDidChangeViewState(() => this.refresh()),
            vscode.window.onDidChangeActiveTextEditor((active) => this.follow(active)),
            // A change of language counts as opening.
            vscode.workspace.onDidOpenTextDocument((document) => {
                if (document === vscode.window.activeTextEditor?.document) this.follow(vscode.window.activeTextEditor);
            }),
            vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
                if (textEditor === this.editor) void this.markCursor();
            }),
            vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
                if (isOurs(document) && contentChanges.length > 0) this.refresh();
            }),
        );
        this.panel.onDidDispose(() => {
            listeners.dispose();
            PreviewPanel.current = undefined;
            this.requests.view = undefined;
            server
                .client()
                .then((client) => client.sendNotification("lightbake/closePreview"))
                .catch(() => {});
        });
    }

    private follow(editor: vscode.TextEditor | undefined): void {
        if (!editor || !isOurs(editor.document)) return;
        this.editor = editor;
        this.requests.document = editor.document.uri;
        this.refresh();
    }

    private refresh(): void {
        if (!this.panel.visible) return;
        void this.requests.send();
        void this.markCursor();
    }

    private post(message: ToWebview): void {
        if (PreviewPanel.current !== this) return;
        if (message.kind === "reply") {
            const title = `Preview ${basename(vscode.Uri.parse(message.reply.level).path)}`;
            if (this.panel.title !== title) this.panel.title = title;
        }
        void this.panel.webview.postMessage(message);
    }

    private async receive(message: FromWebview): Promise<void> {
        try {
            if (message.kind === "view") this.requests.setView(message.view);
            if (message.kind === "reveal") await this.reveal(message.light);
            if (message.kind === "move") await this.move(message.move);
            if (message.kind === "loaded") {
                this.requests.heldPicture = undefined;
                await this.markCursor();
            }
        } catch (error) {
            this.requests.endDrag();
            await this.requests.send(false);
            this.post({ kind: "failure", text: messageOf(error) });
        }
    }

    private async markCursor(): Promise<void> {
        const { document, selection } = this.editor;
        const position = { line: selection.active.line, character: selection.active.character };
        const lights = await this.server.ask<Handle[] | null>("lightsAt", document.uri, { position }).catch(() => null);
        // While the text has errors, the mark stays where it was.
        if (lights) this.post({ kind: "mark", lights });
    }

    private async reveal(light: LightId): Promise<void> {
        const location = await this.server.ask<lsp.Location>("locateLight", this.editor.document.uri, light);
        const { uri, range } = (await this.server.client()).protocol2CodeConverter.asLocation(location);
        const shown = vscode.window.visibleTextEditors.find((editor) => editor.document.uri.path === uri.path);
        await vscode.window.showTextDocument(uri, {
            viewColumn: (shown ?? this.editor).viewColumn ?? vscode.ViewColumn.One,
            selection: new vscode.Range(range.start, range.start),
        });
    }

    private async move(move: LightMove): Promise<void> {
        const edit = await this.server.ask<lsp.WorkspaceEdit>("moveLight", this.editor.document.uri, move);
        // This focuses the text, so that the undo key reaches it.
        await this.reveal(move);
        const client = await this.server.client();
        const converted = await client.protocol2CodeConverter.asWorkspaceEdit(edit);
        this.requests.endDrag();
        if (!client.validateWorkspaceEdit(edit) || !(await vscode.workspace.applyEdit(converted)))
            throw new Error("The light was not moved: its file has changed, or is read-only.");
    }
}
