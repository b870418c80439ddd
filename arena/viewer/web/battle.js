// The battle as the messages of replay.c tell it. Bots are known by their index in the game, and
// shown with the server's ids. Angles are degrees, counter-clockwise from east, until they are
// decoded into radians.
"use strict";
/* exported Battle, BOT_RADIUS */

/**
 * @typedef {{id: number, name: string, version: string, team: string, side: number, ours: boolean,
 *     droid: boolean, skipsVisible: boolean}} Bot
 * @typedef {{width: number, height: number, roundCount: number, classic: boolean, bots: Bot[],
 *     distanceBands: number[], powerBands: number[]}} GameSetup
 * @typedef {GameSetup & {number: number, scores: Map<number, (number|null)[]>, lastRound: number,
 *     faults: Record<number, Record<string, string>>}} Game `scores` has each side's total after
 *     a round. `lastRound` is 0 until the game has finished. `faults` has causes by id and kind.
 * @typedef {{shots: number[], hits: number[]}} HitRates One entry for each band.
 * @typedef {{bot: number, hits: number, damage: number, distance: number}} HitsTaken Sums.
 * @typedef {{byDistance: HitRates, byPower: HitRates, hitBy: HitsTaken[],
 *     energy: Record<string, number>, wallHits: number, skippedTurns: number, lastTurn: number,
 *     died: boolean, killer: number, killDistance: number}} Breakdown A killer of -1 is nobody, and
 *     of -2 several. A ram kills from 0.
 * @typedef {{interrupted: boolean, totals?: {battles: number, bots: Total[]}}} RunEnd
 * @typedef {{name: string, score: number, share: number, faults: {kind: string}[]}} Total
 *
 * @typedef {({type: "game"} & GameSetup)
 *     | {type: "round", number: number}
 *     | {type: "breakdowns", bots: Breakdown[]}
 *     | {type: "scores", round: number, points: (number|null)[], final: boolean}
 *     | LiveMessage} Message
 * @typedef {{type: "battle", number: number, count: number}
 *     | {type: "fault", id: number, kind: string, cause: string}
 *     | {type: "failure", cause: string}
 *     | ({type: "end"} & RunEnd)
 *     | {type: "chosen", bot: number, breakdown: Breakdown, drawing: string}
 *     | {type: "pace", tps: number, paused: boolean}
 *     | {type: "sent", to: number}
 *     | {type: "forget"}} LiveMessage From watch.c, and the last three from broadcast.c.
 * @typedef {[turn: number, poses: number[], ...events: TurnEvent[]]} Turn Any other line.
 *     A pose is a bot, then the changes of its x, y, heading, gun, radar and energy.
 * @typedef {["bullet", number, number, number, number, number]
 *     | ["gone", number]
 *     | ["colours", number, ...number[]]
 *     | ["console", number, string]
 *     | ["intercept", number, number]
 *     | ["hit", number, number, number]
 *     | ["bump", number]
 *     | ["death", number, number, number]} TurnEvent Round.decodeEvent names the parts.
 *
 * @typedef {{x: number, y: number, heading: number, gun: number, radar: number,
 *     energy: number}} Pose
 * @typedef {Record<string, string>} Colours CSS by part; "" where the bot has set none.
 * @typedef {{turn: number, poses: (Pose|undefined)[], colours: (Colours|undefined)[]}} Frame
 * @typedef {{owner: number, x: number, y: number, heading: number, power: number, from: number,
 *     to: number}} Bullet `from` and `to` are frames.
 * @typedef {{kind: "hit"|"bump"|"death"|"intercept", frame: number, x: number, y: number,
 *     bot: number, by: number, amount: number}} Impact `bot` and `by` can be negative. `amount` is
 *     a hit's damage, or a kill's distance.
 */

const BOT_RADIUS = 18;
const DEGREE = Math.PI / 180;
const POSE_VALUES = 6;
const STEPS_PER_UNIT = 4;
const STEPS_PER_ENERGY = 10;
const PARTS = ["body", "turret", "gun", "radar", "scan", "bullet", "tracks"];

/** A round is kept as text, and decoded only while it is shown. */
class Round {
    /** @type {string[]} */ lines = [];
    /** @type {(Breakdown|undefined)[]} */ breakdowns = [];
    /** @type {Frame[]} */ frames = [];
    /** @type {Bullet[]} */ bullets = [];
    /** @type {Impact[]} */ impacts = [];
    /** @type {(Impact|undefined)[]} By bot. */ deaths = [];
    /** @type {{frame: number, bot: number, text: string}[]} */ console = [];
    /** @type {number[][]} Each bot's last pose, in the messages' units. */ sums = [];

    /** @param {Game} game @param {number} number */
    constructor(game, number) {
        this.game = game;
        this.number = number;
    }

    get lastFrame() {
        return this.lines.length - 1;
    }

    get deathsInOrder() {
        return this.impacts.filter(({ kind }) => kind === "death");
    }

    forget() {
        for (const list of [this.frames, this.bullets, this.impacts, this.deaths, this.console]) {
            list.length = 0;
        }
        this.sums = [];
    }

    /** Decodes the turns that have come since the last call. */
    decode() {
        while (this.frames.length < this.lines.length) {
            /** @type {Turn} */
            const [turn, changes, ...events] = JSON.parse(this.lines[this.frames.length]);
            /** @type {Frame} */
            const frame = { turn, poses: [], colours: this.frames.at(-1)?.colours ?? [] };
            for (let i = 0; i < changes.length; i += 1 + POSE_VALUES) {
                const sums = (this.sums[changes[i]] ??= Array(POSE_VALUES).fill(0));
                sums.forEach((_, k) => (sums[k] += changes[i + 1 + k]));
                frame.poses[changes[i]] = {
                    x: sums[0] / STEPS_PER_UNIT,
                    y: sums[1] / STEPS_PER_UNIT,
                    heading: sums[2] * DEGREE,
                    gun: sums[3] * DEGREE,
                    radar: sums[4] * DEGREE,
                    energy: sums[5] / STEPS_PER_ENERGY,
                };
            }
            events.forEach((event) => this.decodeEvent(event, frame));
            this.frames.push(frame);
        }
    }

    /** @param {TurnEvent} event @param {Frame} frame The next one. */
    decodeEvent(event, frame) {
        const now = this.frames.length;
        if (event[0] === "bullet") {
            const [, owner, x, y, degrees, power] = event;
            const heading = degrees * DEGREE;
            this.bullets.push({ owner, x, y, heading, power, from: now, to: Infinity });
        } else if (event[0] === "gone") {
            this.bullets[event[1]].to = now;
        } else if (event[0] === "colours") {
            const [, bot, ...values] = event;
            const css = values.map((rgba) =>
                rgba ? `#${rgba.toString(16).padStart(8, "0")}` : "",
            );
            frame.colours = frame.colours.slice();
            frame.colours[bot] = Object.fromEntries(PARTS.map((part, i) => [part, css[i]]));
        } else if (event[0] === "console") {
            this.console.push({ frame: now, bot: event[1], text: event[2] });
        } else if (event[0] === "intercept") {
            const [kind, x, y] = event;
            this.impacts.push({ kind, frame: now, x, y, bot: -1, by: -1, amount: 0 });
        } else {
            const [kind, bot, by = -1, amount = 0] = event;
            const [x = 0, y = 0] = (this.sums[bot] ?? []).map((sum) => sum / STEPS_PER_UNIT);
            const impact = { kind, frame: now, x, y, bot, by, amount };
            this.impacts.push(impact);
            if (kind === "death") {
                this.deaths[bot] = impact;
            }
        }
    }

    /**
     * The bot's pose in a frame, unless it is dead or gone.
     * @param {number} bot @param {number} frame
     */
    livingPose(bot, frame) {
        const dead = (this.deaths[bot]?.frame ?? Infinity) <= frame;
        return dead ? undefined : this.frames[frame]?.poses[bot];
    }

    /**
     * Its pose at a moment between two frames.
     * @param {number} bot @param {number} moment
     */
    poseAt(bot, moment) {
        const frame = Math.min(Math.floor(moment), this.lastFrame);
        const from = this.livingPose(bot, frame);
        const to = this.frames[frame + 1]?.poses[bot];
        if (!from || !to) {
            return from;
        }
        const part = moment - frame;
        return {
            x: from.x + (to.x - from.x) * part,
            y: from.y + (to.y - from.y) * part,
            heading: from.heading + turnBetween(from.heading, to.heading) * part,
            gun: from.gun + turnBetween(from.gun, to.gun) * part,
            radar: from.radar + turnBetween(from.radar, to.radar) * part,
            energy: from.energy,
        };
    }

    /**
     * How far the radar turned to reach a frame.
     * @param {number} bot @param {number} frame
     */
    sweep(bot, frame) {
        const [from, to] = [this.frames[frame - 1]?.poses[bot], this.frames[frame]?.poses[bot]];
        return from && to ? turnBetween(from.radar, to.radar) : 0;
    }
}

/**
 * The shorter way round.
 * @param {number} from @param {number} to
 */
function turnBetween(from, to) {
    return to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));
}

/** One game, or several from a live run or a concatenated recording. */
class Battle {
    /** @type {Game[]} */ games = [];
    /** @type {Round[]} Each has a turn at least. */ rounds = [];
    /** @type {Round|undefined} */ newest;
    number = 0; // of a live run's battle

    /**
     * Takes whole lines, and returns their messages.
     * @param {string} text
     */
    receive(text) {
        /** @type {Message[]} */
        const messages = [];
        for (const line of text.split("\n")) {
            if (line.startsWith("{")) {
                messages.push(JSON.parse(line));
                this.take(messages[messages.length - 1]);
            } else if (line && this.newest?.lines.push(line) === 1) {
                this.rounds.push(this.newest);
            }
        }
        return messages;
    }

    /** Empty for the only one. @param {Game} game */
    nameOf({ number }) {
        const several = this.games.length > 1 || this.number > 1;
        return several ? `${this.number ? "Battle" : "Game"} ${number}` : "";
    }

    /** @param {Message} message */
    take(message) {
        const game = this.games[this.games.length - 1];
        if (message.type === "game") {
            const number = this.number || this.games.length + 1;
            this.games.push({ ...message, number, scores: new Map(), lastRound: 0, faults: {} });
        } else if (message.type === "battle") {
            this.number = message.number;
        } else if (message.type === "forget") {
            this.games = [];
            this.rounds = [];
        } else if (message.type === "fault") {
            (game.faults[message.id] ??= {})[message.kind] = message.cause;
        } else if (message.type === "round") {
            this.newest = new Round(game, message.number);
        } else if (message.type === "scores") {
            game.scores.set(message.round, message.points);
            game.lastRound = message.final ? message.round : 0;
        } else if (message.type === "breakdowns" && this.newest) {
            this.newest.breakdowns = message.bots;
        } else if (message.type === "chosen" && this.newest) {
            this.newest.breakdowns[message.bot] = message.breakdown;
        }
    }
}
