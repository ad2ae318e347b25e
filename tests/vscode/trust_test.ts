import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { VsCode } from "./vscode";
import { program, Workspace } from "./workspace";

/** With a program of its own that leaves a file when it runs, and a setting that names it. */
function workspaceWithProgram(): Workspace {
    const workspace = new Workspace();
    workspace.write("lightbake", `#!/bin/sh\ntouch '${workspace.path("ran")}'\nexec '${program}' "$@"\n`, 0o755);
    workspace.write(".vscode/settings.json", JSON.stringify({ "lightbake.path": workspace.path("lightbake") }));
    workspace.write("level.json", '{ "lights": [{ "x": 50, "y": 50, "raduis": 90 }] }');
    return workspace;
}

test("an untrusted workspace cannot choose the program", async () => {
    using workspace = workspaceWithProgram();
    await using code = await VsCode.open(workspace, { isTrusted: false, path: `.::${dirname(program)}` });
    await code.openFile("level.json");
    await code.waitForProblems(1, 0);
    await code.page.locator(".statusbar").getByText("Restricted Mode").waitFor();
    assert.ok(!existsSync(workspace.path("ran")));
});

test("with no program it says what to do, and a trusted workspace's setting then starts one", async () => {
    using workspace = workspaceWithProgram();
    workspace.write(".vscode/settings.json", "{}");
    await using code = await VsCode.open(workspace, { path: "." });
    await code.openFile("level.json");
    const advice = "Cannot find lightbake on the PATH. Install lightbake, or set lightbake.path";
    await code.page.locator(".notifications-toasts").getByText(advice).waitFor();
    await code.screenshot("missing.png");
    assert.ok(!existsSync(workspace.path("ran")));

    workspace.write(".vscode/settings.json", '{ "lightbake.path": "./lightbake" }');
    await code.waitForProblems(1, 0);
    assert.ok(existsSync(workspace.path("ran")));
});

test("a level's text stays text in the panel", async () => {
    using workspace = new Workspace();
    const markup = "<b>bold</b>";
    const level = {
        size: [200, 200],
        states: { [markup]: {} },
        lights: [{ x: 100, y: 100, id: markup, shape: "soft" }],
    };
    const text = JSON.stringify(level);
    workspace.write("level.json", text);
    await using code = await VsCode.open(workspace);
    await code.openFile("level.json");
    const preview = await code.openPreview();
    assert.deepEqual(await preview.frame.locator("option").allTextContents(), ["default", markup]);
    const light = await preview.find({ x: 100, y: 100 }, 200);
    await code.page.mouse.move(light.x, light.y);
    await preview.frame.locator("#pointer").getByText(markup).waitFor();
    await code.goAfter(text, '"shape":"');
    await code.page.keyboard.insertText(markup);
    await preview.frame.locator("#notice").getByText(markup).waitFor();
    assert.equal(await preview.frame.locator("b").count(), 0);
});
