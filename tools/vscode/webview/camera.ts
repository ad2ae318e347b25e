import type { Rect, View } from "../src/protocol";

export interface Point {
    x: number;
    y: number;
}

type Size = View["size"];

const maxZoom = 32;

export function inDevicePixels({ width, height }: Size, zoom = 1): Size {
    const scaled = (length: number) => Math.max(Math.round(length * zoom * devicePixelRatio), 1);
    return { width: scaled(width), height: scaled(height) };
}

/** Maps world pixels to the stage's CSS pixels. It fits the whole level until it is panned or zoomed. */
export class Camera {
    bounds: Rect = { x: 0, y: 0, width: 1, height: 1 };
    size = { width: 1, height: 1 };
    private chosen?: { center: Point; zoom: number };

    get zoom(): number {
        return this.chosen?.zoom ?? this.zoomToFit;
    }

    get middle(): Point {
        return { x: this.size.width / 2, y: this.size.height / 2 };
    }

    toScreen({ x, y }: Point): Point {
        const { center, zoom, middle } = this;
        return { x: (x - center.x) * zoom + middle.x, y: (y - center.y) * zoom + middle.y };
    }

    toWorld({ x, y }: Point): Point {
        const { center, zoom, middle } = this;
        return { x: (x - middle.x) / zoom + center.x, y: (y - middle.y) / zoom + center.y };
    }

    fit(): void {
        this.chosen = undefined;
    }

    /** By screen pixels. */
    pan(x: number, y: number): void {
        this.lookAt(this.toWorld({ x: this.middle.x - x, y: this.middle.y - y }), this.zoom);
    }

    /** The world point under `anchor` stays there. */
    zoomBy(factor: number, anchor: Point): void {
        const fixed = this.toWorld(anchor);
        const zoom = clamp(this.zoom * factor, Math.min(this.zoomToFit / 4, 1), maxZoom);
        const { x, y } = this.middle;
        this.lookAt({ x: fixed.x - (anchor.x - x) / zoom, y: fixed.y - (anchor.y - y) / zoom }, zoom);
    }

    /** Centres the world point if it is out of view, and returns whether it was. */
    reveal(point: Point): boolean {
        const { x, y } = this.toScreen(point);
        if (!this.chosen || (x >= 0 && y >= 0 && x <= this.size.width && y <= this.size.height)) return false;
        this.lookAt(point, this.zoom);
        return true;
    }

    /** What to ask the server for. */
    view(): Pick<View, "size" | "area"> {
        if (!this.chosen) return { size: inDevicePixels(this.size) };
        const first = this.toWorld({ x: 0, y: 0 });
        const last = this.toWorld({ x: this.size.width, y: this.size.height });
        const [x, y] = [Math.floor(first.x), Math.floor(first.y)];
        const area = { x, y, width: Math.ceil(last.x) - x, height: Math.ceil(last.y) - y };
        // The area overhangs the stage a little. Shrinking it to the stage's size would blur it.
        return { area, size: inDevicePixels(area, this.zoom) };
    }

    private get zoomToFit(): number {
        return Math.min(this.size.width / this.bounds.width, this.size.height / this.bounds.height, maxZoom);
    }

    private get center(): Point {
        const { x, y, width, height } = this.bounds;
        return this.chosen?.center ?? { x: x + width / 2, y: y + height / 2 };
    }

    /** The level cannot be panned out of sight. */
    private lookAt(center: Point, zoom: number): void {
        const { x, y, width, height } = this.bounds;
        this.chosen = { center: { x: clamp(center.x, x, x + width), y: clamp(center.y, y, y + height) }, zoom };
    }
}

function clamp(value: number, min: number, max: number): number {
    return Math.min(Math.max(value, min), max);
}
