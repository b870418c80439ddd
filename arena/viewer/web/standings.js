// The standings at the moment that is shown: points after the last whole round, and energy now.
"use strict";
/* exported Standings */

const MOST_ROOMY_ROWS = 12;

/** @typedef {Record<"button"|"gauge"|"energy"|"points"|"faults", HTMLElement>} Row */

/** @param {number|null|undefined} points */
function formatPoints(points) {
    return points?.toLocaleString("en", { maximumFractionDigits: 0 }) ?? "";
}

/** @param {Game} game @param {(number|null|undefined)[]} points By bot. */
function announce(game, points) {
    const most = Math.max(...points.map((each) => each ?? NaN));
    const best = game.bots.filter((_, bot) => points[bot] === most);
    const names = [...new Set(best.map(({ team, name }) => `\u2068${team || name}\u2069`))];
    const who = names.length > 2 ? `${names.length} sides` : names.join(" and ");
    return who && `${who} ${names.length > 1 ? "tie" : "wins"} with ${formatPoints(most)} points`;
}

class Standings {
    list = new Section("standings");
    winner = find("winner", HTMLElement);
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
        const faults = make("small", { className: "faults" });
        const label = botLabel(game, index);
        if (bot.team && bot.team !== bot.name) {
            label.append(make("small", { title: "Its team" }, bot.team));
        }
        if (bot.ours) {
            label.append(make("small", { title: "The bot under test" }, "★"));
        }
        const onclick = () => this.playback.choose(this.playback.chosen === index ? -1 : index);
        const button = tinted(
            make("button", { onclick }, label, points, gauge, energy, faults),
            bot,
        );
        return { button, gauge, energy, points, faults };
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
        const final = over && round.number === game.lastRound;
        const when = game.scores.has(after) ? `points after round ${after}` : "";
        setText(this.heading, final ? "final points" : when);
        const which = this.playback.battle.nameOf(game);
        const result = final ? announce(game, points) : "";
        setText(this.winner, result && which ? `${which}: ${result}` : result);
        const lasted = this.rows.map((row, bot) => {
            const pose = round.livingPose(bot, frame);
            const end = round.deaths[bot]?.frame ?? Infinity;
            const fate = end <= frame ? `✕ ${round.frames[end].turn}` : "gone";
            row.button.ariaPressed = String(bot === chosen);
            row.button.classList.toggle("dead", !pose && !final);
            row.gauge.style.setProperty("--part", String((pose?.energy ?? 0) / FULL_ENERGY));
            setText(row.energy, pose ? pose.energy.toFixed(1) : fate);
            setText(row.points, formatPoints(points[bot]));
            const faults = Object.entries(game.faults[game.bots[bot].id] ?? {});
            setText(row.faults, faults.map(([kind, cause]) => `! ${kind}: ${cause}`).join("\n"));
            return pose ? frame + 1 : Math.min(end, frame);
        });
        const order = [...this.rows.keys()].sort(
            (a, b) => (points[b] ?? 0) - (points[a] ?? 0) || lasted[b] - lasted[a],
        );
        this.list.update([game, order.join()], () => order.map((bot) => this.rows[bot].button));
    }
}
