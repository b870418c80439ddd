// Turns a bot's debug drawings from SVG into bitmaps. As an image, SVG can run no script and load
// nothing. A drawing can have thousands of shapes, so those that come too fast are passed over.
"use strict";
/* exported DrawingLoader */

const DRAWING_SIDE = 5000; // of the view box that bots draw in
const MOST_BITMAP_PIXELS = 2500; // a side

class DrawingLoader {
    /** @type {{svg: string, game: Game}|undefined} */ next;
    busy = false;
    clearings = 0;

    /** @param {(bitmap: HTMLCanvasElement|undefined) => void} use */
    constructor(use) {
        this.use = use;
    }

    clear() {
        this.next = undefined;
        this.clearings++;
        this.use(undefined);
    }

    /** @param {string} svg @param {Game} game */
    async load(svg, game) {
        this.next = { svg, game };
        while (this.next && !this.busy) {
            const { next, clearings } = this;
            const start = performance.now();
            this.next = undefined;
            this.busy = true;
            const bitmap = await paintDrawing(next.svg, next.game).catch(() => undefined);
            if (clearings === this.clearings) {
                this.use(bitmap);
            }
            // Resting as long as it took leaves the page time for everything else.
            await new Promise((resume) => setTimeout(resume, performance.now() - start));
            this.busy = false;
        }
    }
}

/**
 * The bitmap has y downward, and is shown flipped, so text is flipped here.
 * @param {string} svg @param {Game} game
 */
async function paintDrawing(svg, { width, height }) {
    const whole =
        `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><style>` +
        "text { transform: scaleY(-1); transform-box: fill-box; transform-origin: center }" +
        `</style><svg width="${DRAWING_SIDE}" height="${DRAWING_SIDE}">${svg}</svg></svg>`;
    const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(whole)}` });
    await image.decode();
    const scale = Math.min(devicePixelRatio, MOST_BITMAP_PIXELS / Math.max(width, height));
    const bitmap = make("canvas", { width: width * scale, height: height * scale });
    const pen = /** @type {Pen} */ (bitmap.getContext("2d"));
    pen.filter = new Theme().drawingFilter;
    pen.drawImage(image, 0, 0, bitmap.width, bitmap.height);
    return bitmap;
}
