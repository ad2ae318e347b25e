import type { Bytes } from "../src/messages";
import type { Picture, Rect } from "../src/protocol";
import type { Camera } from "./camera";
import { contextOf, element } from "./elements";

/** The server's last picture. It moves with the camera at once, while a sharper one is drawn. */
export class PictureLayer {
    private readonly canvas = element("picture", HTMLCanvasElement);
    private readonly context = contextOf(this.canvas);
    private area?: Rect;

    get isShown(): boolean {
        return this.area !== undefined;
    }

    /** Each call must end before the next starts, since a patch builds on the picture before it. */
    async update({ area, width, height, patch }: Picture<Bytes>): Promise<void> {
        const bitmap = patch && (await createImageBitmap(new Blob([patch.data], { type: patch.type })));
        if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
        this.area = area;
        if (!bitmap) return;
        this.context.clearRect(patch.x, patch.y, patch.width, patch.height);
        this.context.drawImage(bitmap, patch.x, patch.y);
        bitmap.close();
    }

    /** The pixels stay, for the next patch. */
    hide(): void {
        this.area = undefined;
    }

    place(camera: Camera): void {
        this.canvas.hidden = !this.area;
        if (!this.area) return;
        const { x, y } = camera.toScreen(this.area);
        Object.assign(this.canvas.style, {
            left: `${x}px`,
            top: `${y}px`,
            width: `${this.area.width * camera.zoom}px`,
            height: `${this.area.height * camera.zoom}px`,
            imageRendering: camera.zoom * devicePixelRatio >= 2 ? "pixelated" : "auto",
        });
    }
}
