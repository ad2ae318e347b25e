import type { Handle } from "../src/protocol";
import type { Camera, Point } from "./camera";
import type { HandleLayer } from "./handle_layer";

/** A press that moves less than this is a click. */
const dragThreshold = 3;

/** Offsets are in whole world pixels. */
export interface GestureListener {
    cameraMoved(): void;
    hovered(world: Point, light?: Handle): void;
    pressed(): void;
    clicked(light: Handle): void;
    dragged(light: Handle, offset: Point): void;
    dropped(light: Handle, offset: Point): void;
    cancelled(): void;
}

/** Turns the pointer and the keys into pans, zooms, clicks and drags. */
export function listenForGestures(stage: HTMLElement, camera: Camera, handles: HandleLayer, on: GestureListener): void {
    let press: { start: Point; last: Point; light?: Handle; offset?: Point } | undefined;

    function pointOf(event: MouseEvent): Point {
        const { left, top } = stage.getBoundingClientRect();
        return { x: event.clientX - left, y: event.clientY - top };
    }

    function cancel(): void {
        if (press?.offset) on.cancelled();
        press = undefined;
    }

    stage.onpointerdown = (event) => {
        if (event.button > 1) return;
        const start = pointOf(event);
        press = { start, last: start, light: event.button === 0 ? handles.lightAt(start) : undefined };
        stage.setPointerCapture(event.pointerId);
        on.pressed();
    };
    stage.onpointermove = (event) => {
        const point = pointOf(event);
        if (press?.light) {
            const [x, y] = [point.x - press.start.x, point.y - press.start.y];
            if (!press.offset && Math.hypot(x, y) < dragThreshold) return;
            press.offset = { x: Math.round(x / camera.zoom), y: Math.round(y / camera.zoom) };
            on.dragged(press.light, press.offset);
        } else if (press) {
            camera.pan(point.x - press.last.x, point.y - press.last.y);
            press.last = point;
            on.cameraMoved();
        } else {
            const light = handles.lightAt(point);
            stage.style.cursor = light ? "move" : "grab";
            on.hovered(camera.toWorld(point), light);
        }
    };
    stage.onpointerup = () => {
        if (press?.light && press.offset) on.dropped(press.light, press.offset);
        else if (press?.light) on.clicked(press.light);
        press = undefined;
    };
    stage.onpointercancel = cancel;
    stage.onwheel = (event) => {
        event.preventDefault();
        if (press?.light) return;
        // A pinch comes as small steps with Ctrl.
        camera.zoomBy(2 ** (-event.deltaY / (event.ctrlKey ? 100 : 300)), pointOf(event));
        on.cameraMoved();
    };

    const step = 60;
    const keys: Record<string, () => void> = {
        "0": () => camera.fit(),
        "1": () => camera.zoomBy(1 / camera.zoom, camera.middle),
        "+": () => camera.zoomBy(Math.SQRT2, camera.middle),
        "=": () => camera.zoomBy(Math.SQRT2, camera.middle),
        "-": () => camera.zoomBy(Math.SQRT1_2, camera.middle),
        ArrowLeft: () => camera.pan(step, 0),
        ArrowRight: () => camera.pan(-step, 0),
        ArrowUp: () => camera.pan(0, step),
        ArrowDown: () => camera.pan(0, -step),
    };
    stage.onkeydown = (event) => {
        if (event.key === "Escape") cancel();
        const action = keys[event.key];
        if (!action || press || event.ctrlKey || event.metaKey || event.altKey) return;
        action();
        on.cameraMoved();
    };
}
