import type { Moments, View } from "../src/protocol";
import { element } from "./elements";

/** What the server calls no state. */
const noState = "default";

export class Toolbar {
    private readonly lights = element("show-lights", HTMLInputElement);
    private readonly outlines = element("show-outlines", HTMLInputElement);
    private readonly state = element("state", HTMLSelectElement);
    private readonly hour = element("hour", HTMLInputElement);
    /** Until the user picks, the pickers follow the level's own text. */
    private picked: Pick<View, "state" | "hour"> = {};

    constructor(onChange: () => void) {
        this.lights.onchange = onChange;
        this.outlines.onchange = onChange;
        this.state.onchange = () => {
            this.picked.state = this.state.value;
            onChange();
        };
        this.hour.oninput = () => {
            this.picked.hour = this.hour.valueAsNumber;
            onChange();
        };
    }

    get showsLights(): boolean {
        return this.lights.checked;
    }

    view(): Pick<View, "state" | "hour" | "outlines"> {
        return { ...this.picked, outlines: this.outlines.checked };
    }

    forgetPicks(): void {
        this.picked = {};
    }

    show({ states, state, hour }: Moments): void {
        element("state-picker", HTMLElement).hidden = states.length === 0;
        const names = [noState, ...states];
        if (names.join("\n") !== Array.from(this.state.options, (option) => option.value).join("\n"))
            this.state.replaceChildren(...names.map((name) => new Option(name, name)));
        this.state.value = state || noState;

        element("hour-picker", HTMLElement).hidden = hour === undefined;
        if (hour === undefined) return;
        this.hour.valueAsNumber = this.picked.hour ?? hour;
        element("clock", HTMLElement).textContent = new Date(Math.round(hour * 60) * 60_000)
            .toISOString()
            .slice(11, 16);
    }
}
