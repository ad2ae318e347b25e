import type { Handle } from "../src/protocol";
import { type Camera, inDevicePixels, type Point } from "./camera";
import { contextOf, element } from "./elements";

const grabDistance = 9;

/** A dot on each light, and rings round those under the text cursor. */
export class HandleLayer {
    lights: Handle[] = [];
    marked: Handle[] = [];
    /** The light being dragged, where the pointer has it. */
    dragged?: Handle;

    private readonly canvas = element("handles", HTMLCanvasElement);
    private readonly context = contextOf(this.canvas);
    private painted = "";

    constructor(private readonly camera: Camera) {}

    /** Of lights in one place, the marked one wins. */
    lightAt(screen: Point): Handle | undefined {
        let nearest: Handle | undefined;
        let least = grabDistance;
        for (const light of this.lights) {
            const { x, y } = this.camera.toScreen(light);
            const bias = this.marked.some(({ index }) => index === light.index) ? 0.5 : 0;
            const distance = Math.hypot(x - screen.x, y - screen.y) - bias;
            if (distance < least) [nearest, least] = [light, distance];
        }
        return nearest;
    }

    paint(showsAll: boolean): void {
        const { camera, context, dragged } = this;
        const dots = showsAll ? this.lights.filter(({ index }) => index !== dragged?.index) : [];
        const rings = dragged ? [dragged] : this.marked;
        const size = inDevicePixels(camera.size);
        const contents = JSON.stringify([size, camera.zoom, camera.toWorld(camera.middle), dots, rings]);
        if (contents === this.painted) return;
        this.painted = contents;

        if (this.canvas.width !== size.width || this.canvas.height !== size.height) Object.assign(this.canvas, size);
        context.reset();
        context.scale(devicePixelRatio, devicePixelRatio);
        // Among many lights, large dots would hide the picture.
        for (const light of dots) this.dot(light, dots.length > 150 ? 2 : 4);
        for (const light of rings) {
            this.ring(light, light.radius * camera.zoom, 1);
            this.ring(light, grabDistance, 2);
            this.dot(light, 4);
        }
    }

    private circle(light: Handle, radius: number): void {
        const { x, y } = this.camera.toScreen(light);
        this.context.beginPath();
        this.context.arc(x, y, radius, 0, 2 * Math.PI);
    }

    private stroke(strokeStyle: string, lineWidth: number): void {
        Object.assign(this.context, { strokeStyle, lineWidth }).stroke();
    }

    private dot(light: Handle, radius: number): void {
        this.circle(light, radius);
        this.context.fillStyle = light.color;
        this.context.fill();
        this.stroke("#000", radius / 3);
    }

    /** White on black, so that it shows on any art. */
    private ring(light: Handle, radius: number, width: number): void {
        this.circle(light, radius);
        this.stroke("#0008", width + 2);
        this.stroke("#fff", width);
    }
}
