import type * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import type { Bytes, ToWebview } from "./messages";
import type { PreviewReply, View } from "./protocol";
import { messageOf, type Server } from "./server";

/** In milliseconds. Sooner, the exact picture would hold up that of the next keystroke. */
const pauseBeforeRefining = 250;

function withBytes({ drawn, ...notes }: PreviewReply): PreviewReply<Bytes> {
    if (!drawn) return notes;
    const sent = drawn.picture.patch;
    const patch = sent && { ...sent, data: new Uint8Array(Buffer.from(sent.data, "base64")) };
    return { ...notes, drawn: { ...drawn, picture: { ...drawn.picture, patch } } };
}

/** Decides when to ask the server for a picture, and passes each reply on. */
export class PictureRequests {
    document?: vscode.Uri;
    view?: View;
    /** The id of the webview's picture, which the next one is a patch to. */
    heldPicture?: string;

    private newest?: { allowDraft: boolean };
    private isViewWaiting = false;
    private refinement?: NodeJS.Timeout;

    constructor(
        private readonly server: Server,
        private readonly post: (message: ToWebview) => void,
    ) {}

    /** Waits for the picture being drawn, or a long pan would cancel every one. */
    setView(view: View): void {
        this.view = view;
        if (this.newest?.allowDraft) this.isViewWaiting = true;
        else void this.send();
    }

    endDrag(): void {
        if (this.view) this.view.drag = undefined;
    }

    /** The server cancels any older request. */
    async send(allowDraft = true): Promise<void> {
        clearTimeout(this.refinement);
        if (!this.document || !this.view) return;
        const request = { ...this.view, allowDraft, heldPicture: this.heldPicture };
        this.newest = request;
        this.isViewWaiting = false;
        let reply: PreviewReply | null = null;
        try {
            reply = await this.server.ask<PreviewReply | null>("preview", this.document, request);
            this.heldPicture = reply?.drawn?.picture.id ?? this.heldPicture;
            if (reply) this.post({ kind: "reply", reply: withBytes(reply) });
            else this.post({ kind: "failure", text: "This file is not in a level." });
        } catch (error) {
            const wasCancelled = error instanceof ResponseError && error.code === LSPErrorCodes.RequestCancelled;
            if (!wasCancelled) this.post({ kind: "failure", text: messageOf(error) });
        }
        if (this.newest !== request) return;
        this.newest = undefined;
        if (this.isViewWaiting) await this.send();
        else if (reply?.drawn?.picture.isDraft)
            this.refinement = setTimeout(() => this.send(false), pauseBeforeRefining);
    }
}
