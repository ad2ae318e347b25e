import assert from "node:assert/strict";
import type { FrameLocator, Page } from "playwright-core";

interface Point {
    x: number;
    y: number;
}

/** The preview panel, as a user sees and handles it. */
export class Preview {
    constructor(
        private readonly page: Page,
        readonly frame: FrameLocator,
    ) {}

    /** Where a world point is in the window, while the whole of a level of this width is shown. */
    async find(world: Point, levelWidth: number): Promise<Point> {
        const box = await this.frame.locator("#picture").boundingBox();
        assert.ok(box);
        return { x: box.x + (world.x * box.width) / levelWidth, y: box.y + (world.y * box.width) / levelWidth };
    }

    /** Leaves the button down. */
    async drag(from: Point, to: Point): Promise<void> {
        await this.page.mouse.move(from.x, from.y);
        await this.page.mouse.down();
        await this.page.mouse.move(to.x, to.y, { steps: 8 });
    }

    /** The mean difference of a channel between the picture and a PNG, which is scaled to its size. */
    errorAgainst(png: Buffer): Promise<number> {
        return this.frame.locator("#picture").evaluate(async (canvas: HTMLCanvasElement, base64) => {
            const { width, height } = canvas;
            const pixelsOf = (image: CanvasImageSource) => {
                const context = new OffscreenCanvas(width, height).getContext("2d");
                context?.drawImage(image, 0, 0, width, height);
                return context?.getImageData(0, 0, width, height).data ?? new Uint8ClampedArray();
            };
            const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
            const expected = pixelsOf(await createImageBitmap(new Blob([bytes])));
            const sum = pixelsOf(canvas).reduce((total, value, at) => total + Math.abs(value - (expected[at] ?? 0)), 0);
            return sum / (3 * width * height);
        }, png.toString("base64"));
    }

    /** Whether a white ring is drawn round this point of the window. */
    async isMarked(point: Point): Promise<boolean> {
        const handles = this.frame.locator("#handles");
        const box = await handles.boundingBox();
        assert.ok(box);
        const row = { x: Math.round(point.x - box.x) + 6, y: Math.round(point.y - box.y) };
        return handles.evaluate((canvas: HTMLCanvasElement, { x, y }) => {
            const pixels = canvas.getContext("2d")?.getImageData(x, y, 6, 1).data ?? [];
            return Array.from(pixels).some((value, at) => at % 4 === 0 && value > 200);
        }, row);
    }
}
