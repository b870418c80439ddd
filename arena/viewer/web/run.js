// How a live run stands: which battle is on, which went wrong, and the totals at its end.
"use strict";
/* exported Run */

class Run {
    /** @type {{name: string, started?: boolean, finished?: boolean, causes: string[]}[]} */
    tries = [];
    count = 1;
    /** @type {RunEnd|undefined} */ end;
    lost = false; // the connection
    totals = new Section("totals");

    /** @param {Message} message */
    take(message) {
        const last = this.tries.at(-1);
        if (message.type === "battle") {
            const { number, count } = message;
            this.count = count;
            this.tries.push({
                name: count > 1 ? `Battle ${number} of ${count}` : "The battle",
                causes: [],
            });
        } else if (message.type === "forget") {
            this.tries.pop(); // it is told again
        } else if (message.type === "end") {
            this.end = message;
        } else if (last) {
            last.started ||= message.type === "game";
            last.finished ||= message.type === "scores" && message.final;
            last.causes.push(...(message.type === "failure" ? [message.cause] : []));
        }
    }

    get status() {
        const last = this.tries.at(-1);
        if (this.end?.interrupted) {
            return "The run was interrupted.";
        } else if (this.end) {
            const over = this.count > 1 ? "The run is over." : "The battle is over.";
            return last?.finished ? `${over} Replay it until this tab is closed.` : "";
        } else if (this.lost) {
            return "The connection is lost. Trying again…";
        } else if (!last?.started) {
            return `${last?.name ?? "The battle"} is starting…`;
        }
        return this.count > 1 ? `${last.name} is ${last.finished ? "over" : "under way"}.` : "";
    }

    draw() {
        const { end, tries } = this;
        const problems = tries
            .filter((each) => each !== tries.at(-1) || each.causes[0] || end?.interrupted === false)
            .filter(({ finished }) => !finished)
            .map(({ name, started, causes }) => {
                const why = causes.length ? causes : ["The terminal says why."];
                return [`${name} ${started ? "broke off" : "did not start"}.`, ...why].join("\n");
            });
        setText(find("status", HTMLElement), this.status);
        setText(find("problems", HTMLElement), problems.join("\n"));
        const totals = this.count > 1 ? end?.totals : undefined;
        this.totals.update([totals], () => {
            if (!totals) {
                return [];
            }
            const rows = totals.bots.map(({ name, score, share, faults }) => [
                String(1 + totals.bots.filter((other) => other.score > score).length),
                make(
                    "span",
                    { className: "who" },
                    make("bdi", {}, name),
                    ...faults.map(({ kind }) => make("small", {}, `! ${kind}`)),
                ),
                formatPoints(score),
                share.toFixed(1),
            ]);
            const title = `Totals of ${totals.battles} of ${this.count} battles`;
            return [make("h2", {}, title), panelTable("Rank", ["Bot", "Score", "Share %"], rows)];
        });
    }
}
