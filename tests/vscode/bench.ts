// Times a keystroke to its picture on the benchmark's walls.json, in turn with `lightbake preview` of the whole map.
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import type { Preview } from "./preview";
import { VsCode } from "./vscode";
import { Workspace } from "./workspace";

const rounds = 11;

/** Long enough for the editor and the server to go idle. */
const rest = 600;

function median(values: number[]): number {
    return values.toSorted((left, right) => left - right)[values.length >> 1] ?? Number.NaN;
}

/** From the key's event to the animation frame that first shows the edit, which may be a draft. */
async function timeKeystroke(code: VsCode, preview: Preview, key: string): Promise<number> {
    const pressed = await code.page.evaluateHandle(() => ({
        at: new Promise<number>((resolve) => {
            const note = (event: Event) => resolve(performance.timeOrigin + event.timeStamp);
            addEventListener("keydown", note, { capture: true, once: true });
        }),
    }));
    const shown = await preview.frame.locator("#picture").evaluateHandle((canvas: HTMLCanvasElement) => ({
        at: new Promise<number>((resolve) => {
            const context = canvas.getContext("2d") as CanvasRenderingContext2D;
            context.drawImage = (...values: unknown[]) => {
                Reflect.deleteProperty(context, "drawImage");
                Reflect.apply(context.drawImage, context, values);
                requestAnimationFrame(() => resolve(performance.timeOrigin + performance.now()));
            };
        }),
    }));
    await sleep(100);
    await code.press(key);
    await sleep(rest);
    return (await shown.evaluate(({ at }) => at)) - (await pressed.evaluate(({ at }) => at));
}

async function main(): Promise<void> {
    using workspace = new Workspace();
    using output = new Workspace(); // Where the editor watches no files.
    execFileSync("/usr/bin/python3", ["tests/bench/make_scene.py", workspace.folder, "--seed", "8113"]);
    const text = workspace.read("walls.json");
    await using code = await VsCode.open(workspace, { width: 1920, height: 1080 });
    await code.openFile("walls.json");
    const preview = await code.openPreview();

    console.log("| view | edit | keystroke, ms | `lightbake preview`, ms | ratio |\n| --- | --- | --- | --- | --- |");
    for (const [view, viewKey] of [
        ["whole map", "0"],
        ["100%", "1"],
    ] as const) {
        await preview.frame.locator("#stage").press(viewKey);
        for (const [edit, place] of [
            ["one light", '"color": "#'],
            ["ambient", '"ambient": "#'],
        ] as const) {
            await code.page.locator(".editor-instance .monaco-editor").click();
            await code.goAfter(text, place);
            const keystrokes: number[] = [];
            const commands: number[] = [];
            for (let round = 0; round <= rounds; ++round) {
                await code.press("Shift+ArrowRight");
                await sleep(rest);
                keystrokes.push(await timeKeystroke(code, preview, round % 2 ? "4" : "0"));
                await code.press("ArrowLeft");
                await sleep(rest);
                const start = performance.now();
                workspace.lightbake("preview", "walls.json", "-o", output.path("whole.png"));
                commands.push(performance.now() - start);
            }
            const [keystroke, command] = [median(keystrokes.slice(1)), median(commands.slice(1))];
            const figures = [keystroke.toFixed(0), command.toFixed(0), (keystroke / command).toFixed(2)];
            console.log(`| ${[view, edit, ...figures].join(" | ")} |`);
        }
    }
    await code.screenshot("bench.png");
}

void main();
