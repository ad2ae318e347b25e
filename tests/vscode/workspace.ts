import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";

/** The tests run in the project's root. */
export const program = path.resolve("build/bin/lightbake");

/** A scratch folder. */
export class Workspace {
    readonly folder = fs.mkdtempSync(path.join(tmpdir(), "lightbake-"));

    path(name: string): string {
        return path.join(this.folder, name);
    }

    write(name: string, text: string, mode?: number): void {
        fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
        fs.writeFileSync(this.path(name), text, { mode });
    }

    read(name: string): string {
        return fs.readFileSync(this.path(name), "utf8");
    }

    copy(source: string, name: string): void {
        fs.cpSync(source, this.path(name), { recursive: true });
    }

    lightbake(...words: string[]): void {
        execFileSync(program, words, { cwd: this.folder, stdio: "pipe" });
    }

    /** The PNG that `lightbake preview` writes for a saved level. */
    preview(level: string, ...options: string[]): Buffer {
        this.lightbake("preview", level, "-o", ".expected.png", ...options);
        return fs.readFileSync(this.path(".expected.png"));
    }

    [Symbol.dispose](): void {
        fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    }
}
