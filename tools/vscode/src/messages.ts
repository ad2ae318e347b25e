// What the extension and its webview say to each other.
import type { Handle, LightId, LightMove, PreviewReply, View } from "./protocol";

export type ToWebview =
    { kind: "reply"; reply: PreviewReply } | { kind: "mark"; lights: Handle[] } | { kind: "failure"; text: string };

export type FromWebview =
    | { kind: "loaded" }
    | { kind: "view"; view: View }
    | { kind: "reveal"; light: LightId }
    | { kind: "move"; move: LightMove };
