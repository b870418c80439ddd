// The chosen bot's debug drawing, as a bitmap and a legend. As an image, SVG can run no script and
// load nothing. A drawing can have thousands of shapes, so those that come too fast are skipped.
"use strict";
/* exported Drawing */

const DRAWING_SIDE = 5000; // of the view box that bots draw in
const MOST_BITMAP_PIXELS = 2500; // a side
const PATIENT_TURNS = 10; // for a bot to hear that it should draw
const MOST_LEGEND_PARTS = 12;

class Drawing {
    svg = ""; // the newest
    /** @type {HTMLCanvasElement|undefined} */ bitmap;
    painted = "";
    busy = false;
    /** @type {number|undefined} The turn since which it has been blank. */ blankSince;
    blankTurns = 0;
    /** @type {Map<string, {row: HTMLElement, colours: string[]}>} All that it has drawn. */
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

    /** @param {string} svg @param {number|undefined} turn */
    take(svg, turn) {
        this.svg = svg;
        this.blankSince = svg || !turn ? turn : Math.min(this.blankSince ?? turn, turn);
        this.blankTurns = (turn ?? 0) - (this.blankSince ?? 0);
    }

    /** @param {Game|undefined} game If it is to be shown. @param {boolean} playing */
    draw(game, playing) {
        const svg = game ? this.svg : "";
        let note = "";
        if (!svg && this.blankTurns > PATIENT_TURNS) {
            note = "No drawing has come from it.";
        } else if (!svg) {
            note = `Its drawing is on its way${playing ? "…" : ", and comes as the game goes on."}`;
        }
        this.legend.update([game, note, this.parts, this.parts.size], () =>
            !game ? [] : note ? [note] : [...this.parts.values()].map(({ row }) => row),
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
                const { row, colours } = this.parts.get(name) ?? { row: make("div"), colours: [] };
                const all = [...colours, ...shapes.map(colourOf)].sort((a, b) => heat(a) - heat(b));
                const ends = [...new Set([all[0], all[all.length - 1]])];
                this.parts.set(name, { row, colours: ends });
                row.replaceChildren(swatch(shapes[0], ends), name);
            }
        }
    }
}

/** @param {Element} shape */
function colourOf(shape) {
    return shape.getAttribute("stroke") ?? shape.getAttribute("fill") ?? "";
}

/** Orders #RRGGBB from green to red. @param {string} colour */
function heat(colour) {
    return parseInt(colour.slice(1, 3), 16) - parseInt(colour.slice(3, 5), 16) || 0;
}

/** @param {Element} shape @param {string[]} colours */
function swatch(shape, colours) {
    const samples = colours.map((colour) => {
        const sample = make("i", {
            className: shape.getAttribute("fill") === "none" ? "outline" : "",
        });
        sample.dataset.shape = shape.localName;
        sample.style.color = colour;
        return sample;
    });
    return make("span", { className: "swatch" }, ...samples);
}
