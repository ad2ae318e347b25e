import { dirname } from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { languageIds } from "./languages";
import { findProgram } from "./program";

export function messageOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}

/** The `lightbake lsp` process, which is started on first use. */
export class Server {
    private readonly output = vscode.window.createOutputChannel("Lightbake", { log: true });
    private readonly outdated = new vscode.EventEmitter<void>();
    private started?: Promise<LanguageClient>;
    private hasAdvised = false;

    /** A picture may be out of date, although no open text has changed. */
    readonly onOutdated = this.outdated.event;

    /** Rejects with why the server cannot start. */
    client(): Promise<LanguageClient> {
        this.started ??= this.start();
        return this.started;
    }

    /** The client first sends any text that it has held back. */
    async ask<Reply>(method: string, about: vscode.Uri, params: object = {}): Promise<Reply> {
        const client = await this.client();
        const textDocument = { uri: client.code2ProtocolConverter.asUri(about) };
        return client.sendRequest<Reply>(`lightbake/${method}`, { textDocument, ...params });
    }

    /** If the server cannot start, says what to do: only once, unless `always`. */
    async require(always = false): Promise<boolean> {
        try {
            await this.client();
            return true;
        } catch (error) {
            if (always || !this.hasAdvised) void this.advise(messageOf(error));
            return false;
        }
    }

    async restart(): Promise<void> {
        const old = this.started;
        this.hasAdvised = false;
        this.started = stop(old).then(() => this.start());
        await this.require();
    }

    dispose(): Promise<void> {
        return stop(this.started);
    }

    private async start(): Promise<LanguageClient> {
        const { workspace } = vscode;
        const command = findProgram(
            workspace.getConfiguration("lightbake").get("path", ""),
            workspace.isTrusted ? workspace.workspaceFolders?.[0]?.uri.fsPath : undefined,
        );
        const client = new LanguageClient(
            "lightbake",
            "Lightbake",
            // Not in the workspace, since Windows looks for libraries in the current folder too.
            { command, args: ["lsp"], options: { cwd: dirname(command) } },
            { documentSelector: Object.values(languageIds), outputChannel: this.output },
        );
        client.onNotification("lightbake/previewOutdated", () => this.outdated.fire());
        await client.start();
        if (client.initializeResult?.capabilities.experimental?.lightbakePreview !== 1) {
            await client.dispose();
            throw new Error(`The version of ${command} does not match this extension.`);
        }
        this.outdated.fire();
        return client;
    }

    private async advise(reason: string): Promise<void> {
        this.hasAdvised = true;
        const advice = `${reason} Install lightbake, or set lightbake.path to where it is.`;
        const choice = await vscode.window.showErrorMessage(advice, "Open Settings", "Try Again");
        if (choice === "Try Again") await this.restart();
        else if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", "lightbake.path");
    }
}

async function stop(started?: Promise<LanguageClient>): Promise<void> {
    // A server that never started, or has died, needs no stopping.
    await started?.then((client) => client.dispose()).catch(() => {});
}
