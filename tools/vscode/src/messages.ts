// What the extension and its webview say to each other.
import type { Handle, LightId, LightMove, PreviewReply, View } from "./protocol";

/** VS Code carries these to a webview without turning them into JSON. */
export type Bytes = Uint8Array<ArrayBuffer>;

export type ToWebview =
    | { kind: "reply"; reply: PreviewReply<Bytes> }
    | { kind: "mark"; lights: Handle[] }
    | { kind: "failure"; text: string };

export type FromWebview =
    | { kind: "loaded" }
    | { kind: "view"; view: View }
    | { kind: "reveal"; light: LightId }
    | { kind: "move"; move: LightMove };
