// The JSON of the server's own requests, which docs/editors.md describes.

export interface Rect {
    x: number;
    y: number;
    width: number;
    height: number;
}

/** Names a light of one text of a level. */
export interface LightId {
    revision: string;
    light: number;
}

/** By whole world pixels. */
export interface LightMove extends LightId {
    dx: number;
    dy: number;
}

export interface View {
    /** In screen pixels. */
    size: { width: number; height: number };
    /** In world pixels. Without it, the whole level. */
    area?: Rect;
    state?: string;
    hour?: number;
    outlines: boolean;
    drag?: LightMove;
}

export interface Handle {
    index: number;
    x: number;
    y: number;
    radius: number;
    color: string;
    name: string;
}

/** The server sends an image file as base64. */
export interface Picture<Data = string> {
    id: string;
    area: Rect;
    width: number;
    height: number;
    isDraft: boolean;
    /** What differs from the picture that the client holds. */
    patch?: Rect & { type: "image/png" | "image/jpeg"; data: Data };
}

export interface Moments {
    states: string[];
    state: string;
    hour?: number;
}

export interface Drawn<Data> {
    revision: string;
    bounds: Rect;
    moments: Moments;
    /** Null if there are too many in view. */
    lights: Handle[] | null;
    picture: Picture<Data>;
}

export interface PreviewReply<Data = string> {
    level: string;
    problem?: string;
    refusal?: string;
    drawn?: Drawn<Data>;
}
