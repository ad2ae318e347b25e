import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, VsCode } from "./vscode";
import { Workspace } from "./workspace";

test("a bare image becomes a lit room with walls, in text that a person would have typed", async () => {
    using workspace = new Workspace();
    using reference = new Workspace();
    const levelWidth = 960;
    for (const each of [workspace, reference]) each.copy("levels/crypt/crypt.png", "room.png");
    reference.lightbake("init", "room.png");
    let text = reference.read("room.lights.json");
    const [placed, x, y] = /"x": (\d+), "y": (\d+)/.exec(text) ?? [];
    assert.ok(placed);
    const torch = { x: Number(x), y: Number(y) };

    await using code = await VsCode.open(workspace, { width: 2200, height: 900 });
    const { keyboard, mouse } = code.page;
    // The item is missing until VS Code has read its extensions.
    await eventually(async () => {
        await code.press("Escape");
        await code.page.locator(".explorer-item", { hasText: "room.png" }).click({ button: "right" });
        await code.page.getByRole("menuitem", { name: "New Level from Image" }).click({ delay: 200, timeout: 3000 });
    });
    const preview = await code.preview();
    await code.press("Control+b");
    const showsText = (wanted: string) => {
        reference.write("room.lights.json", wanted);
        const png = reference.preview("room.lights.json");
        return eventually(async () => assert.equal(await preview.errorAgainst(png), 0));
    };
    await showsText(text);

    const walls = '{ "rect": [384, 216, 48, 120] }, { "circle": [240, 240, 20] }';
    await code.goAfter(text, '"walls": [');
    await keyboard.type(walls, { delay: 30 });
    text = text.replace('"walls": [', `"walls": [${walls}`);
    await showsText(text);

    const from = await preview.find(torch, levelWidth);
    assert.ok(!(await preview.isMarked(from)));
    await mouse.click(from.x, from.y);
    const line = text.split("\n").findIndex((each) => each.includes(placed)) + 1;
    await code.status("editor.selection").getByText(`Ln ${line},`).waitFor();
    await eventually(async () => assert.ok(await preview.isMarked(from)));

    const moved = text.replace(placed, '"x": 300, "y": 200');
    await preview.drag(from, await preview.find({ x: 300, y: 200 }, levelWidth));
    await showsText(moved);
    await mouse.up();
    await code.line('"x": 300, "y": 200').waitFor();
    await code.press("Control+z");
    await code.line(placed).waitFor();
    await showsText(text);
    await code.press("Control+y");
    await showsText(moved);

    await code.goAfter(moved, '"ambient": "#');
    await keyboard.type("z");
    const notice = preview.frame.locator("#notice");
    await notice.getByText(/^Showing the last good picture\. room\.lights\.json:\d+: /).waitFor();
    await showsText(moved);
    await code.waitForProblems(1, 0);
    await code.screenshot("error.png");
    await code.press("Backspace");
    await notice.waitFor({ state: "hidden" });

    assert.ok(!workspace.read("room.lights.json").includes(walls), "nothing was saved until now");
    await code.press("Control+s");
    await eventually(() => assert.equal(workspace.read("room.lights.json"), moved));
    workspace.lightbake("validate", "--strict", "room.lights.json");
    await code.waitForProblems(0, 0);
    await preview.frame.getByLabel("Outlines").check();
    await eventually(async () => assert.ok((await preview.errorAgainst(reference.preview("room.lights.json"))) > 0));
    await code.screenshot("room.png");
});

test("a level of any name gets errors, fixes, completion and swatches, and other JSON does not", async () => {
    using workspace = new Workspace();
    const text = `// A comment, which VS Code's JSON support would flag.
{
  "ambient": "#303040",
  "presets": { "torch": { "color": "2200K" } },
  "lights": [{ "x": 50, "y": 50, "raduis": 90 }]
}
`;
    workspace.write("cave.json", text);
    workspace.write("other.json", '{ "name": "game" }');
    await using code = await VsCode.open(workspace);
    await code.openFile("other.json");
    await code.openFile("cave.json");
    await code.status("editor.mode").getByText("Lightbake Level").waitFor();
    await code.waitForProblems(1, 0);
    await eventually(async () => assert.equal(await code.page.locator(".colorpicker-color-decoration").count(), 2));

    await code.goAfter(text, '"radu');
    await code.press("Control+.");
    await code.page.locator(".action-widget").getByText('Change to "radius"').waitFor();
    await code.press("Enter");
    await code.waitForProblems(0, 1); // The preset is unused.

    await code.goAfter(text, '"y": 50,');
    await code.press("Space");
    for (const [typed, offered] of [
        ["prese", "preset"],
        ["to", "torch"],
    ] as const) {
        await code.page.keyboard.type('"');
        await code.page.locator(".suggest-widget.visible .focused").waitFor();
        await code.page.keyboard.type(typed, { delay: 50 });
        await code.page.locator(".suggest-widget.visible .focused", { hasText: offered }).waitFor();
        await code.press("Enter");
    }
    await code.press(",", "Control+s");
    await code.waitForProblems(0, 0);
    const expected = text.replace('"raduis"', '"preset": "torch", "radius"');
    await eventually(() => assert.equal(workspace.read("cave.json"), expected));

    await code.openFile("other.json");
    await code.status("editor.mode").getByText("JSON", { exact: true }).waitFor();
});

test("a drag opens an included list, which is highlighted, and its level follows it unsaved", async () => {
    using workspace = new Workspace();
    using reference = new Workspace();
    for (const each of [workspace, reference]) each.copy("levels/crypt", ".");
    const list = workspace.read("torches.txt").replace("816 288", "790 300");
    await using code = await VsCode.open(workspace, { width: 2000 });
    await code.openFile("level.json");
    await code.press("Control+b");
    const preview = await code.openPreview();
    await eventually(async () => assert.equal(await preview.errorAgainst(reference.preview("level.json")), 0));
    await preview.drag(await preview.find({ x: 816, y: 288 }, 960), await preview.find({ x: 790, y: 300 }, 960));
    await code.page.mouse.up();
    await code.line("790 300").waitFor();
    await code.status("editor.mode").getByText("Light List").waitFor();
    await eventually(async () => {
        const colorOf = (text: string) =>
            code.page
                .locator(".view-line span span", { hasText: text })
                .first()
                .evaluate((span) => getComputedStyle(span).color);
        const colors = await Promise.all(["Torches on", "360", "preset", "#50f0b0"].map(colorOf));
        assert.equal(new Set(colors).size, 4);
    });

    await code.goAfter(list, "600  87 ");
    await code.page.keyboard.type("red");
    reference.write("torches.txt", list.replace("600  87 ", "600  87 red"));
    await eventually(async () => assert.equal(await preview.errorAgainst(reference.preview("level.json")), 0));
    await code.screenshot("list.png");

    for (const each of [workspace, reference]) each.copy("levels/crypt/crypt_n.png", "crypt.png");
    await eventually(async () => assert.equal(await preview.errorAgainst(reference.preview("level.json")), 0));
});
