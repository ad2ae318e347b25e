import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { Preview } from "./preview";
import { program, Workspace } from "./workspace";

const patience = 40_000;

/** Retries until the assertions in `check` hold. */
export async function eventually(check: () => unknown): Promise<void> {
    for (const deadline = Date.now() + patience; ; await sleep(200)) {
        try {
            await check();
            return;
        } catch (error) {
            if (Date.now() > deadline) throw error;
        }
    }
}

function needed(variable: string): string {
    const value = process.env[variable];
    if (!value) throw new Error(`${variable} is not set: run scripts/test-vscode`);
    return value;
}

const quietSettings = {
    "workbench.startupEditor": "none",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.editor.enablePreview": false,
    "workbench.tips.enabled": false,
    "workbench.layoutControl.enabled": false,
    "window.commandCenter": false,
    "window.title": "Visual Studio Code",
    "chat.disableAIFeatures": true,
    "editor.minimap.enabled": false,
    "editor.cursorBlinking": "solid",
    "editor.fontSize": 13,
    "files.autoSave": "off",
    "git.enabled": false,
    "json.schemaDownload.enable": false,
    "security.workspace.trust.startupPrompt": "never",
};

interface Options {
    isTrusted?: boolean;
    /** What goes before the system's folders on the PATH. */
    path?: string;
    settings?: object;
    height?: number;
    width?: number;
}

/** A new profile of VS Code with the packaged extension, served by code-server and shown in Chromium. */
export class VsCode {
    page!: Page;
    private readonly profile = new Workspace();
    private server?: ChildProcess;
    private browser?: Browser;

    static async open(workspace: Workspace, options: Options = {}): Promise<VsCode> {
        const code = new VsCode();
        try {
            await code.start(workspace, options);
            return code;
        } catch (error) {
            await code[Symbol.asyncDispose]();
            throw error;
        }
    }

    async [Symbol.asyncDispose](): Promise<void> {
        if (this.page) await this.screenshot(`end-${Date.now()}.png`);
        await this.browser?.close();
        if (this.server?.pid && this.server.exitCode === null) {
            process.kill(-this.server.pid);
            await once(this.server, "exit");
        }
        this.profile[Symbol.dispose]();
    }

    async openFile(name: string): Promise<void> {
        await this.pick("Control+p", name, new RegExp(name.split("/").reverse().join(".*")));
        await this.page
            .locator(".tab.active", { hasText: path.basename(name) })
            .first()
            .waitFor();
    }

    /** Both count from 1. */
    async goTo(line: number, column: number): Promise<void> {
        await this.pick("Control+g", `${line}:${column}`, `line ${line}`);
    }

    /** Puts the cursor just after the first `part` of the editor's `text`. */
    async goAfter(text: string, part: string): Promise<void> {
        if (!text.includes(part)) throw new Error(`the text has no ${part}`);
        const lines = text.slice(0, text.indexOf(part) + part.length).split("\n");
        await this.goTo(lines.length, (lines.at(-1)?.length ?? 0) + 1);
    }

    async press(...keys: string[]): Promise<void> {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    async openPreview(): Promise<Preview> {
        await this.page.getByRole("button", { name: "Open Preview to the Side" }).click();
        return this.preview();
    }

    async preview(): Promise<Preview> {
        const frame = this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
        await frame.locator("#picture").waitFor();
        return new Preview(this.page, frame);
    }

    status(item: "editor.mode" | "editor.selection" | "problems"): Locator {
        return this.page.locator(`[id="status.${item}"]`);
    }

    async waitForProblems(errors: number, warnings: number): Promise<void> {
        const counts = new RegExp(`^\\s*${errors}\\s+${warnings}(\\s|$)`);
        await this.status("problems").filter({ hasText: counts }).waitFor();
    }

    line(text: string): Locator {
        return this.page.locator(".view-line", { hasText: text }).first();
    }

    async screenshot(name: string): Promise<void> {
        const quality = name.endsWith(".jpg") ? 80 : undefined;
        await this.page.screenshot({ path: path.join("build/vscode/screenshots", name), quality });
    }

    private async pick(key: string, typed: string, row: string | RegExp): Promise<void> {
        await this.press(key);
        const picker = this.page.locator(".quick-input-widget");
        await picker.locator("input:focus").waitFor();
        await this.page.keyboard.insertText(typed);
        await picker.locator(".monaco-list-row.focused", { hasText: row }).waitFor();
        await this.press("Enter");
        await picker.waitFor({ state: "hidden" });
    }

    private async start(workspace: Workspace, options: Options): Promise<void> {
        const { profile } = this;
        profile.write("data/User/settings.json", JSON.stringify({ ...quietSettings, ...options.settings }));
        const codeServer = needed("CODE_SERVER");
        const password = randomUUID();
        const env = {
            HOME: profile.folder,
            // Its own Node lies beside code-server.
            PATH: `${options.path ?? path.dirname(program)}:${path.dirname(codeServer)}:/usr/bin:/bin`,
            PASSWORD: password,
            EXTENSIONS_GALLERY: "{}",
        };
        // Extensions get the PATH of a login shell.
        profile.write(".profile", `export PATH='${env.PATH}'\n`);
        const folders = ["--user-data-dir", profile.path("data"), "--extensions-dir", profile.path("extensions")];
        execFileSync(codeServer, [...folders, "--install-extension", needed("LIGHTBAKE_VSIX")], { env, stdio: "pipe" });

        const flags = [
            "--bind-addr",
            "127.0.0.1:0",
            "--disable-telemetry",
            "--disable-update-check",
            "--disable-proxy",
        ];
        if (options.isTrusted ?? true) flags.push("--disable-workspace-trust");
        const server = spawn(codeServer, [...folders, ...flags], {
            env,
            cwd: workspace.folder,
            detached: true,
            stdio: ["ignore", "pipe", "ignore"],
        });
        this.server = server;
        let address: string | undefined;
        for await (const line of createInterface(server.stdout)) {
            address = /listening on (http\S+)/.exec(line)?.[1];
            if (address) break;
        }
        if (!address) throw new Error("code-server did not start");
        server.stdout.resume();

        this.browser = await chromium.launch({
            executablePath: needed("CHROMIUM"),
            args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        });
        const viewport = { width: options.width ?? 1440, height: options.height ?? 860 };
        this.page = await this.browser.newPage({ viewport });
        this.page.setDefaultTimeout(patience);
        await this.page.request.post(`${address}login`, { form: { password }, maxRedirects: 0 });
        await this.page.goto(`${address}?folder=${encodeURIComponent(workspace.folder)}`);
        await this.page.locator(".explorer-item").first().waitFor();
    }
}
