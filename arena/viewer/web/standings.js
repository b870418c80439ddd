// The standings at the moment that is shown: points after the last whole round, and energy now.
"use strict";
/* exported Standings */

const MOST_ROOMY_ROWS = 12;

/** @typedef {Record<"button"|"gauge"|"energy"|"points", HTMLElement>} Row */

class Standings {
    list = new Section("standings");
    heading = find("standings-when", HTMLElement);
    /** @type {Game|undefined} */ game;
    /** @type {Row[]} By bot. */ rows = [];

    /** @param {Playback} playback */
    constructor(playback) {
        this.playback = playback;
    }

    /** @param {Game} game @param {number} index @returns {Row} */
    makeRow(game, index) {
        const bot = game.bots[index];
        const gauge = bar(1);
        const energy = make("span", { className: "energy" });
        const points = make("span", { className: "points" });
        const label = botLabel(game, index);
        if (bot.team && bot.team !== bot.name) {
            label.append(make("small", { title: "Its team" }, bot.team));
        }
        if (bot.ours) {
            label.append(make("small", { title: "The bot under test" }, "★"));
        }
        const onclick = () => this.playback.choose(this.playback.chosen === index ? -1 : index);
        const button = tinted(make("button", { onclick }, label, points, gauge, energy), bot);
        return { button, gauge, energy, points };
    }

    /** @param {Round} round */
    draw(round) {
        const { game } = round;
        const { frame, chosen } = this.playback;
        if (game !== this.game) {
            this.game = game;
            this.rows = game.bots.map((_, index) => this.makeRow(game, index));
            this.list.element.classList.toggle("compact", game.bots.length > MOST_ROOMY_ROWS);
        }
        const over = frame === round.lastFrame && game.scores.has(round.number);
        const after = over ? round.number : round.number - 1;
        const points = game.bots.map(({ side }) => game.scores.get(after)?.[side]);
        setText(this.heading, game.scores.has(after) ? `points after round ${after}` : "");
        const lasted = this.rows.map((row, bot) => {
            const pose = round.livingPose(bot, frame);
            const end = round.deaths[bot]?.frame ?? Infinity;
            const fate = end <= frame ? `✕ ${round.frames[end].turn}` : "gone";
            row.button.ariaPressed = String(bot === chosen);
            row.button.classList.toggle("dead", !pose);
            row.gauge.style.setProperty("--part", String((pose?.energy ?? 0) / FULL_ENERGY));
            setText(row.energy, pose ? pose.energy.toFixed(1) : fate);
            setText(row.points, points[bot]?.toLocaleString("en") ?? "");
            return pose ? frame + 1 : Math.min(end, frame);
        });
        const order = [...this.rows.keys()].sort(
            (a, b) => (points[b] ?? 0) - (points[a] ?? 0) || lasted[b] - lasted[a],
        );
        this.list.update([game, order.join()], () => order.map((bot) => this.rows[bot].button));
    }
}
