// The chosen bot's debug drawing, as a bitmap and a legend. As an image, SVG can run no script and
// load nothing. A drawing can have thousands of shapes, so those that come too fast are skipped.
"use strict";
/* exported Drawing */

const DRAWING_SIDE = 5000; // of the view box that bots draw in
const MOST_BITMAP_PIXELS = 2500; // a side
const PATIENT_TURNS = 10; // for a bot to hear that it should draw
const MOST_LEGEND_PARTS = 12;

class Drawing {
    /** @type {string|undefined} The newest; undefined at a venue that carries none. */ svg = "";
    /** @type {HTMLCanvasElement|undefined} */ bitmap;
    painted = "";
    busy = false;
    /** @type {number|undefined} The turn since which it has been blank. */ blankSince;
    blankTurns = 0;
    /** @type {Map<string, HTMLElement>} Parts stay listed while they come and go. */
    parts = new Map();
    legend = new Section("legend");

    /** @param {() => void} changed */
    constructor(changed) {
        this.changed = changed;
    }

    forget() {
        this.take("", undefined);
        this.parts = new Map();
    }

    /** @param {string|undefined} svg @param {number|undefined} turn */
    take(svg, turn) {
        this.svg = svg;
        this.blankSince = svg || !turn ? turn : Math.min(this.blankSince ?? turn, turn);
        this.blankTurns = (turn ?? 0) - (this.blankSince ?? 0);
    }

    /** @param {Game|undefined} game If it is to be shown. @param {boolean} playing */
    draw(game, playing) {
        const svg = (game && this.svg) || "";
        let note = "";
        if (this.svg === undefined) {
            note = "Bots draw only on a Tank Royale server.";
        } else if (!svg && this.blankTurns > PATIENT_TURNS) {
            note = "It draws nothing.";
        } else if (!svg) {
            note = `Its drawing is on its way${playing ? "…" : ", and comes as the game goes on."}`;
        }
        this.legend.update([game, note, this.parts, this.parts.size], () =>
            !game ? [] : note ? [note] : [...this.parts.values()],
        );
        if (!svg && this.painted) {
            this.painted = "";
            this.bitmap = undefined;
            this.changed();
        } else if (game && svg !== this.painted && !this.busy) {
            this.paint(svg, game);
        }
    }

    /**
 * The bitmap has y downward, and is shown flipped, so text is flipped here.
     * @param {string} svg @param {Game} game
 */
    async paint(svg, { width, height }) {
        const start = performance.now();
        this.busy = true;
        this.painted = svg;
        const whole =
            `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><style>` +
            "text { transform: scaleY(-1); transform-box: fill-box; transform-origin: center }" +
            `</style><svg width="${DRAWING_SIDE}" height="${DRAWING_SIDE}">${svg}</svg></svg>`;
        const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(whole)}` });
        const sound = await image.decode().then(
            () => true,
            () => false,
        );
        if (sound && this.painted === svg) {
            const scale = Math.min(devicePixelRatio, MOST_BITMAP_PIXELS / Math.max(width, height));
            this.bitmap = make("canvas", { width: width * scale, height: height * scale });
            const pen = /** @type {Pen} */ (this.bitmap.getContext("2d"));
            pen.filter = new Theme().drawingFilter;
            pen.drawImage(image, 0, 0, this.bitmap.width, this.bitmap.height);
            this.noteParts(new DOMParser().parseFromString(whole, "image/svg+xml"));
            this.changed();
        }
        // Resting as long as it took leaves the page time for everything else.
        setTimeout(() => (this.busy = false), performance.now() - start);
    }

    /** A part is a group with a title. @param {Document} drawing */
    noteParts(drawing) {
        for (const title of drawing.querySelectorAll("g > title")) {
            const name = title.textContent ?? "";
            const shapes = [...(title.parentElement?.children ?? [])].filter((s) => s !== title);
            if (shapes.length && (this.parts.has(name) || this.parts.size < MOST_LEGEND_PARTS)) {
                const row = this.parts.get(name) ?? make("div");
                this.parts.set(name, row);
                row.replaceChildren(swatch(shapes), name);
            }
        }
    }
}

/** The first one's form, in the colours at both ends of their range. @param {Element[]} shapes */
function swatch(shapes) {
    const colourOf = (/** @type {Element} */ shape) =>
        shape.getAttribute("stroke") ?? shape.getAttribute("fill") ?? "";
    const colours = shapes.map(colourOf).sort();
    const samples = [...new Set([colours[0], colours[colours.length - 1]])].map((colour) => {
        const outline = shapes[0].getAttribute("fill") === "none" ? "outline" : "";
        const sample = make("i", { className: outline });
        sample.dataset.shape = shapes[0].localName;
        sample.style.color = colour;
        return sample;
    });
    return make("span", { className: "swatch" }, ...samples);
}
