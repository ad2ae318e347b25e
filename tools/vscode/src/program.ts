import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";

function isProgram(file: string): boolean {
    try {
        accessSync(file, constants.X_OK);
        return statSync(file).isFile();
    } catch {
        return false;
    }
}

/**
 * The absolute path of the program, or throws why there is none. The system is never left to search, since Windows
 * looks in the current folder first, and a PATH may hold ".": either could be an untrusted workspace.
 */
export function findProgram(setting: string, trustedFolder: string | undefined): string {
    let name = (setting || "lightbake").replace(/^~(?=[\\/])/, homedir);
    if (process.platform === "win32" && !/\.exe$/i.test(name)) name += ".exe";

    if (name === path.basename(name)) {
        const folders = (process.env.PATH ?? "").split(path.delimiter).map((folder) => folder.replaceAll('"', ""));
        const found = folders
            .filter(path.isAbsolute)
            .map((folder) => path.join(folder, name))
            .find(isProgram);
        if (found) return found;
        throw new Error(`Cannot find ${name} on the PATH.`);
    }
    if (!path.isAbsolute(name)) {
        if (!trustedFolder) throw new Error("lightbake.path is relative, which needs a trusted workspace folder.");
        name = path.resolve(trustedFolder, name);
    }
    if (isProgram(name)) return name;
    throw new Error(`There is no program at ${name}.`);
}
