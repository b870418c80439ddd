// The side panel: the chosen bot's breakdown and console, or else the round's deaths.
"use strict";
/* exported Details */

const ENERGY_USES = {
    bullets: "Hit by bullets",
    fired: "Firing",
    collisions: "Collisions",
    walls: "Walls",
    other: "Inactivity, other",
    gained: "Regained by hits",
};

/** @template T @param {T[]} items @param {(item: T) => number} value */
function sum(items, value) {
    return items.reduce((total, item) => total + value(item), 0);
}

/** @param {string} title @param {string[]} heads @param {(Node|string)[][]} rows */
function panelTable(title, heads, rows) {
    const head = make("tr", {}, ...[title, ...heads].map((text) => make("th", {}, text)));
    const body = rows.map((cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell))));
    return rows.length ? make("table", {}, head, ...body) : "";
}

/** @param {string} title @param {number[]} ends @param {HitRates[]} rates */
function hitRateTable(title, ends, rates) {
    const rows = [...ends, Infinity].flatMap((end, band) => {
        const shots = sum(rates, (each) => each.shots[band]);
        const hits = sum(rates, (each) => each.hits[band]);
        const start = ends[band - 1] ?? 0;
        const name = end === Infinity ? `over ${start}` : `${start}–${end}`;
        const percent = `${Math.round((100 * hits) / shots)}%`;
        return shots ? [[name, bar(hits / shots), `${hits} / ${shots}`, percent]] : [];
    });
    return panelTable(title, ["", "hits", "rate"], rows);
}

/** @param {Game} game @param {Breakdown[]} breakdowns */
function hitByTable(game, breakdowns) {
    const all = breakdowns.flatMap((each) => each.hitBy);
    const rows = [...new Set(all.map(({ bot }) => bot))]
        .map((bot) => all.filter((taken) => taken.bot === bot))
        .sort((a, b) => sum(b, (taken) => taken.damage) - sum(a, (taken) => taken.damage))
        .map((group) => {
            const hits = sum(group, (taken) => taken.hits);
            const damage = sum(group, (taken) => taken.damage);
            const distance = sum(group, (taken) => taken.distance) / hits;
            return [
                botLabel(game, group[0].bot),
                ...[hits, damage, distance].map((n) => n.toFixed(0)),
            ];
        });
    return panelTable("Hit by", ["hits", "damage", "mean range"], rows);
}

/** @param {Breakdown[]} breakdowns */
function energyTable(breakdowns) {
    const uses = Object.entries(ENERGY_USES)
        .map(([key, name]) => ({ key, name, amount: sum(breakdowns, (each) => each.energy[key]) }))
        .filter(({ amount }) => amount >= 0.05);
    const most = Math.max(...uses.map(({ amount }) => amount));
    const rows = uses.map(({ key, name, amount }) => [
        name,
        bar(amount / most),
        (key === "gained" ? "+" : "−") + amount.toFixed(1),
    ]);
    return panelTable("Energy", ["", ""], rows);
}

/** @param {Bot} bot @param {Breakdown[]} breakdowns */
function counters(bot, breakdowns) {
    const shots = sum(
        breakdowns.flatMap((each) => each.byPower.shots),
        Number,
    );
    const hits = sum(
        breakdowns.flatMap((each) => each.byPower.hits),
        Number,
    );
    const counts = {
        "shots hit": `${hits} / ${shots}`,
        "wall hits": sum(breakdowns, (each) => each.wallHits),
        "skipped turns": bot.skipsVisible
            ? sum(breakdowns, (each) => each.skippedTurns)
            : "unknown",
    };
    const cells = Object.entries(counts).map(([name, value]) =>
        make("div", {}, make("b", {}, String(value)), name),
    );
    return make("div", { className: "counters" }, ...cells);
}

/** @param {Round} round @param {number} bot @param {number[]} death */
function deathCells(round, bot, [turn, killer, distance]) {
    const link = make("a", { href: linkBeforeDeath(round, turn, bot) }, `turn ${turn}`);
    if (killer < 0) {
        return [killer === -1 ? "nobody" : "several at once", link];
    }
    const how = make("small", {}, distance ? `shot from ${distance} away` : "rammed");
    return [make("div", {}, botLabel(round.game, killer), how), link];
}

/** @param {Round[]} rounds Those of one game that the page has. */
function describeRounds(rounds) {
    const [{ number: first, game }, last] = [rounds[0], rounds[rounds.length - 1].number];
    if (rounds.length === game.roundCount) {
        return "All rounds";
    }
    const which = first === last ? `Only round ${first}` : `Rounds ${first}–${last}`;
    return `${which} of ${game.roundCount}`;
}

/** @param {Round[]} rounds @param {number} bot */
function fateTable(rounds, bot) {
    const rows = rounds.flatMap((round) => {
        const each = round.breakdowns[bot];
        if (!each?.lastTurn) {
            return [];
        }
        const { died, lastTurn, killer, killDistance } = each;
        const cells = died
            ? deathCells(round, bot, [lastTurn, killer, killDistance])
            : ["", "alive"];
        return [[`Round ${round.number}`, ...cells]];
    });
    return panelTable("Deaths", ["killed by", ""], rows);
}

class Details {
    title = new Section("details-title");
    figures = new Section("figures");
    deaths = new Section("deaths");
    console = find("console", HTMLElement);
    wholeGame = find("whole-game", HTMLInputElement);
    panel = find("details", HTMLElement);

    /** @param {Playback} playback */
    constructor(playback) {
        this.playback = playback;
        this.panel.addEventListener("change", () => (playback.changed = true));
    }

    /** @param {Round} round */
    draw(round) {
        const { game } = round;
        const { chosen, battle, frame } = this.playback;
        const bot = game.bots.at(chosen);
        this.panel.classList.toggle("chosen", chosen >= 0);
        if (chosen < 0 || !bot) {
            this.drawRound(round);
            return;
        }
        tinted(this.panel, bot);
        this.title.update([game, chosen], () => [
            botLabel(game, chosen),
            make("small", {}, bot.version),
        ]);
        const rounds = battle.rounds.filter((each) => each.game === game);
        setText(
            find("covered", HTMLElement),
            describeRounds(rounds.includes(round) ? rounds : [round]),
        );
        const breakdowns = (this.wholeGame.checked ? rounds : [round]).flatMap(
            (each) => each.breakdowns[chosen] ?? [],
        );
        this.figures.update([chosen, breakdowns.length, breakdowns.at(-1)], () =>
            !breakdowns.length
                ? []
                : [
                      counters(bot, breakdowns),
                      hitByTable(game, breakdowns),
                      hitRateTable(
                          "By distance",
                          game.distanceBands,
                          breakdowns.map((each) => each.byDistance),
                      ),
                      hitRateTable(
                          "By power",
                          game.powerBands,
                          breakdowns.map((each) => each.byPower),
                      ),
                      energyTable(breakdowns),
                  ],
        );
        const fates = rounds.map((each) => each.breakdowns[chosen]?.died).join();
        this.deaths.update([game, chosen, fates], () => [fateTable(rounds, chosen)]);
        const lines = round.console.filter((line) => line.bot === chosen && line.frame <= frame);
        const text = lines.map((line) => line.text).join("");
        if (text !== this.console.textContent) {
            this.console.textContent = text;
            this.console.scrollTop = this.console.scrollHeight;
        }
    }

    /** @param {Round} round */
    drawRound(round) {
        const deaths = round.deathsInOrder;
        this.title.update([round, -1], () => [`Round ${round.number}`]);
        this.deaths.update([round, -1, deaths.length], () => {
            const rows = deaths.map(({ bot, by, frame, amount }) => [
                botLabel(round.game, bot),
                ...deathCells(round, bot, [round.frames[frame].turn, by, amount]),
            ]);
            return [panelTable("Deaths", ["killed by", ""], rows)];
        });
    }
}
