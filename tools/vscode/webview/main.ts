// The preview's page. A level's text reaches it only as `textContent` or as an option's text.
import type { Bytes, FromWebview, ToWebview } from "../src/messages";
import type { Handle, LightMove, PreviewReply } from "../src/protocol";
import { Camera, type Point } from "./camera";
import { element } from "./elements";
import { listenForGestures } from "./gestures";
import { HandleLayer } from "./handle_layer";
import { PictureLayer } from "./picture_layer";
import { Toolbar } from "./toolbar";

const host = acquireVsCodeApi();
const post = (message: FromWebview) => host.postMessage(message);

const stage = element("stage", HTMLElement);
const camera = new Camera();
const picture = new PictureLayer();
const handles = new HandleLayer(camera);
const toolbar = new Toolbar(changeView);

let level: string | undefined;
let revision = "";
let pressedRevision = "";
let drag: LightMove | undefined;

function paint(): void {
    picture.place(camera);
    handles.paint(toolbar.showsLights);
    element("zoom", HTMLElement).textContent = picture.isShown ? `${Number((100 * camera.zoom).toPrecision(3))}%` : "";
}

function changeView(): void {
    post({ kind: "view", view: { ...camera.view(), ...toolbar.view(), drag } });
    paint();
}

function showNotice(text: string | undefined): void {
    Object.assign(element("notice", HTMLElement), { textContent: text ?? "", hidden: !text });
}

function showPosition({ x, y }: Point, name = ""): void {
    element("pointer", HTMLElement).textContent = `${Math.floor(x)}, ${Math.floor(y)}${name && ` · ${name}`}`;
}

async function showReply({ level: replied, drawn, problem, refusal }: PreviewReply<Bytes>): Promise<void> {
    const isAnotherLevel = level !== undefined && level !== replied;
    level = replied;
    if (drawn) {
        await picture.update(drawn.picture);
        revision = drawn.revision;
        camera.bounds = drawn.bounds;
        handles.lights = drawn.lights ?? [];
        toolbar.show(drawn.moments);
    } else if (isAnotherLevel) {
        picture.hide();
        handles.lights = [];
        handles.marked = [];
        toolbar.show({ states: [], state: "" });
    }
    if (isAnotherLevel) {
        camera.fit();
        toolbar.forgetPicks();
        changeView();
    }
    const outcome = picture.isShown ? "Showing the last good picture." : "Cannot draw this level.";
    const crowded = drawn?.lights === null && toolbar.showsLights ? "Zoom in to click or drag lights." : undefined;
    showNotice(problem ? `${outcome} ${problem}` : (refusal ?? crowded));
    if (!drag) handles.dragged = undefined;
}

function mark(lights: Handle[]): void {
    const [first] = lights;
    if (first && first.index !== handles.marked[0]?.index && camera.reveal(first)) changeView();
    handles.marked = lights;
}

async function receive(message: ToWebview): Promise<void> {
    if (message.kind === "reply") await showReply(message.reply);
    if (message.kind === "mark") mark(message.lights);
    if (message.kind === "failure") showNotice(message.text);
    paint();
}

function moveOf(light: Handle, offset: Point): LightMove {
    return { revision: pressedRevision, light: light.index, dx: offset.x, dy: offset.y };
}

function cancelDrag(): void {
    drag = undefined;
    handles.dragged = undefined;
    changeView();
}

listenForGestures(stage, camera, handles, {
    cameraMoved: changeView,
    hovered: (world, light) => showPosition(light ?? world, light?.name),
    pressed: () => {
        pressedRevision = revision;
    },
    clicked: (light) => post({ kind: "reveal", light: { revision: pressedRevision, light: light.index } }),
    dragged: (light, offset) => {
        drag = moveOf(light, offset);
        handles.dragged = { ...light, x: light.x + offset.x, y: light.y + offset.y };
        showPosition(handles.dragged, light.name);
        changeView();
    },
    dropped: (light, offset) => {
        if (offset.x === 0 && offset.y === 0) return cancelDrag();
        drag = undefined;
        post({ kind: "move", move: moveOf(light, offset) });
    },
    cancelled: cancelDrag,
});

element("fit", HTMLElement).onclick = () => {
    camera.fit();
    changeView();
};

let received = Promise.resolve();
window.addEventListener("message", ({ data }: MessageEvent<ToWebview>) => {
    received = received.then(() => receive(data)).catch((error) => showNotice(String(error)));
});

post({ kind: "loaded" });
new ResizeObserver(() => {
    if (stage.clientWidth === 0 || stage.clientHeight === 0) return;
    camera.size = { width: stage.clientWidth, height: stage.clientHeight };
    changeView();
}).observe(stage);
