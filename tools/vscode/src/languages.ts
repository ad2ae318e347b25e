import * as vscode from "vscode";
import type { Server } from "./server";

/** A level is not in VS Code's "json" language, which would flag its comments and repeat its errors. */
export const languageIds = { level: "lightbake-level", list: "lightbake-list" };

const generalLanguages = ["json", "jsonc", "plaintext", "csv", "tsv"];

export function isOurs(document: vscode.TextDocument): boolean {
    return Object.values(languageIds).includes(document.languageId);
}

/** Gives our languages to the levels and light lists whose names do not tell, such as walls.json. */
export class LanguageDetector {
    /** A file is switched only once while it is open, so that the user can switch it back. */
    private readonly switched = new WeakSet<vscode.TextDocument>();

    constructor(private readonly server: Server) {}

    async checkVisibleEditors(): Promise<void> {
        await Promise.all(vscode.window.visibleTextEditors.map((editor) => this.check(editor.document)));
    }

    private async check(document: vscode.TextDocument): Promise<void> {
        if (isOurs(document)) {
            this.switched.add(document);
            await this.server.require();
            return;
        }
        if (document.uri.scheme !== "file" || !generalLanguages.includes(document.languageId)) return;
        if (this.switched.has(document)) return;
        // With no server, a file that may be anyone's is no reason to complain.
        const kind = await this.server.ask<"level" | "list" | null>("identify", document.uri).catch(() => null);
        if (!kind || document.isClosed) return;
        this.switched.add(document);
        await vscode.languages.setTextDocumentLanguage(document, languageIds[kind]);
    }
}
