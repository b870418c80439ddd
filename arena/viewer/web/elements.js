// Making and changing the page's elements. Text only ever goes in as text.
"use strict";
/* exported find, make, setText, bar, botLabel, shortName, fitCanvas, Section, Theme */

const SIDE_COLOURS = 10; // page.css has them; later sides repeat them with square badges

/** @template {HTMLElement} T @param {string} id @param {new () => T} type @returns {T} */
function find(id, type) {
    const element = document.getElementById(id);
    if (!(element instanceof type)) {
        throw new Error(`The page has no ${id}`);
    }
    return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node|string)} children
 */
function make(tag, properties = {}, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/**
 * Leaves the same text alone, which spares a layout.
 * @param {Element} element @param {string} text
 */
function setText(element, text) {
    if (element.textContent !== text) {
        element.textContent = text;
    }
}

/** @param {Bot} bot */
function hasSquareBadge(bot) {
    return Math.floor(bot.side / SIDE_COLOURS) % 2 === 1;
}

/** @template {HTMLElement} T @param {T} element @param {Bot} bot */
function tinted(element, bot) {
    element.style.setProperty("--tint", `var(--side-${bot.side % SIDE_COLOURS})`);
    return element;
}

/** @param {number} part From 0 to 1. */
function bar(part) {
    const element = make("span", { className: "bar" });
    element.style.setProperty("--part", String(part));
    return element;
}

/**
 * The bot's id tells it apart without its colour.
 * @param {Game} game @param {number} index
 */
function badge(game, index) {
    const bot = game.bots[index];
    const className = hasSquareBadge(bot) ? "badge square" : "badge";
    return tinted(make("span", { className }, String(bot.id)), bot);
}

/**
 * A classic robot's name begins with its Java package.
 * @param {Game} game @param {number} index
 */
function shortName(game, index) {
    const { name } = game.bots[index];
    return game.classic ? name.replace(/^[^ ]*\./, "") : name;
}

/** @param {Game} game @param {number} index */
function botLabel(game, index) {
    const name = make("bdi", { title: game.bots[index].name }, shortName(game, index));
    return make("span", { className: "who" }, badge(game, index), name);
}

/**
 * Clears a canvas for drawing in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function fitCanvas(canvas) {
    const { clientWidth: width, clientHeight: height } = canvas;
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) {
        Object.assign(canvas, { width: across, height: down });
    }
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.lineCap = pen.lineJoin = "round";
    return { pen, width, height };
}

/** An element that is built anew only when what it shows has changed, so that clicks land. */
class Section {
    /** @type {unknown[]} */ shown = [];

    /** @param {string} id */
    constructor(id) {
        this.element = find(id, HTMLElement);
    }

    /** @param {unknown[]} inputs @param {() => (Node|string)[]} build */
    update(inputs, build) {
        if (inputs.some((input, i) => input !== this.shown[i])) {
            const focused = document.activeElement;
            this.shown = inputs;
            this.element.replaceChildren(...build());
            if (focused instanceof HTMLElement && this.element.contains(focused)) {
                focused.focus({ preventScroll: true });
            }
        }
    }
}

/** The style sheet's colours, for a canvas. */
class Theme {
    constructor() {
        const style = getComputedStyle(document.documentElement);
        const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
        this.floor = read("floor");
        this.line = read("line");
        this.text = read("text");
        this.muted = read("muted");
        this.onTint = read("on-tint");
        this.fire = read("fire");
        this.drawingFilter = read("drawing-filter");
        this.font = style.fontFamily;
        this.rem = parseFloat(style.fontSize);
        this.sides = Array.from({ length: SIDE_COLOURS }, (_, side) => read(`side-${side}`));
    }

    /**
     * As #RRGGBB.
     * @param {Bot} bot
     */
    tint(bot) {
        return this.sides[bot.side % SIDE_COLOURS];
    }
}
