import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, VsCode } from "./vscode";
import { Workspace } from "./workspace";

test("the preview pans and zooms on a 4500x4650 map", async () => {
    using workspace = new Workspace();
    workspace.copy("levels/mansion", ".");
    await using code = await VsCode.open(workspace);
    const { mouse } = code.page;
    await code.openFile("level.json");
    await code.press("Control+b");
    const preview = await code.openPreview();
    const whole = workspace.preview("level.json", "--scale", "0.15");
    await eventually(async () => assert.ok((await preview.errorAgainst(whole)) < 3));
    await code.screenshot("whole.png");

    const zoom = preview.frame.locator("#zoom");
    const fitted = Number.parseFloat(await zoom.innerText());
    const stage = await preview.frame.locator("#stage").boundingBox();
    assert.ok(stage);
    const middle = { x: stage.x + stage.width / 2, y: stage.y + stage.height / 2 };
    await mouse.move(middle.x, middle.y);
    await mouse.wheel(0, -300);
    await eventually(async () => assert.ok(Math.abs(Number.parseFloat(await zoom.innerText()) - 2 * fitted) < 0.5));

    for (const key of ["0", "1"]) await preview.frame.locator("#stage").press(key);
    await zoom.getByText("100%").waitFor();
    await preview.drag(middle, { x: middle.x + 200, y: middle.y - 150 });
    await mouse.up();
    const center = { x: 4500 / 2 - 200, y: 4650 / 2 + 150 };
    await eventually(async () => {
        const box = await preview.frame.locator("#picture").boundingBox();
        assert.ok(box && box.width >= stage.width && box.height >= stage.height);
        const crop = [center.x + box.x - middle.x, center.y + box.y - middle.y, box.width, box.height].map(Math.round);
        assert.equal(await preview.errorAgainst(workspace.preview("level.json", "--crop", crop.join())), 0);
    });
    await code.screenshot("zoomed.png");

    await preview.frame.getByRole("button", { name: "Fit" }).click();
    await eventually(async () => assert.ok((await preview.errorAgainst(whole)) < 3));
});

test("the pickers choose the hour and the state, and the preview follows the active level", async () => {
    using workspace = new Workspace();
    for (const name of ["village", "station"]) workspace.copy(`levels/${name}`, name);
    const settings = { "breadcrumbs.enabled": false, "editor.stickyScroll.enabled": false };
    await using code = await VsCode.open(workspace, { width: 1400, height: 580, settings });
    await code.openFile("village/level.json");
    await code.press("Control+b");
    const preview = await code.openPreview();
    const shows = async (level: string, levelWidth: number, ...options: string[]) => {
        const width = await preview.frame.locator("#stage").evaluate((stage) => stage.clientWidth);
        const png = workspace.preview(level, "--scale", `${width / levelWidth}`, ...options);
        await eventually(async () => assert.ok((await preview.errorAgainst(png)) < 2));
    };
    await preview.frame.getByText("16:30").waitFor();
    await preview.frame.getByLabel("Hour").fill("20");
    await shows("village/level.json", 1296, "--hour", "20");
    await code.line('"background"').click();
    await code.goAfter(workspace.read("village/level.json"), '{ "x":');
    await preview.frame.getByText("20:00").waitFor();
    await code.page.mouse.move(0, 0);
    await code.screenshot("vscode.jpg");

    await code.openFile("station/level.json");
    await preview.frame.getByLabel("State").selectOption("power-cut");
    await shows("station/level.json", 1440, "--state", "power-cut");
    await preview.frame.getByLabel("Hour").waitFor({ state: "hidden" });
    await code.screenshot("state.png");
});
