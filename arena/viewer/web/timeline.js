// The scrubber: a slider over a chart of the round's energy, with a mark at each death.
"use strict";
/* exported Timeline */

const MARK_REM = 1.7; // the room that a badge needs, with up to two digits

class Timeline {
    slider = find("scrubber", HTMLInputElement);
    chart = new Section("chart");
    canvas = make("canvas");
    marks = new Section("marks");

    /** @param {Playback} playback */
    constructor(playback) {
        this.playback = playback;
        this.chart.element.append(this.canvas);
        this.slider.addEventListener("input", () => {
            playback.seek(playback.round, this.slider.valueAsNumber);
        });
    }

    /** @param {Round} round @param {Theme} theme */
    draw(round, theme) {
        const { frame, chosen } = this.playback;
        const width = this.canvas.clientWidth;
        const span = Math.max(round.lastFrame, 1);
        this.slider.max = String(round.lastFrame);
        this.slider.valueAsNumber = frame;
        this.slider.ariaValueText = `Turn ${round.frames[frame].turn}`;
        this.chart.update([round, span, chosen, theme, width], () => {
            this.drawEnergy(round, theme, span);
            return [this.canvas];
        });
        const deaths = round.deathsInOrder;
        this.marks.update([round, deaths.length], () =>
            deaths.map((each) => deathMark(round, each)),
        );
        // Marks take turns among enough rows for all. Those that would hide each other in a row
        // move apart: to the right, or back from the end.
        const { bots } = round.game;
        const step = MARK_REM * theme.rem * (bots.some(({ id }) => id > 99) ? 1.3 : 1);
        const rows = Math.ceil(bots.length / (Math.floor(width / step) + 1));
        const lefts = Array(rows).fill(-Infinity);
        find("player", HTMLElement).style.setProperty("--marks", `${rows * MARK_REM}rem`);
        this.marks.element.querySelectorAll("a").forEach((mark, i) => {
            const [row, later] = [i % rows, Math.floor((deaths.length - 1 - i) / rows)];
            lefts[row] = Math.max((deaths[i].frame / span) * width, lefts[row] + step);
            mark.style.left = `${Math.min(lefts[row], width - later * step)}px`;
            mark.style.top = `${row * MARK_REM}rem`;
        });
    }

    /** @param {Round} round @param {Theme} theme @param {number} span Frames across. */
    drawEnergy(round, theme, span) {
        const { pen, width, height } = fitCanvas(this.canvas);
        const stride = Math.ceil(span / Math.max(width, 1));
        const lines = round.game.bots.map((_, bot) =>
            round.frames.flatMap(({ poses }, frame) => {
                const kept = frame % stride === 0 || !round.livingPose(bot, frame + 1);
                return kept && poses[bot] ? [{ frame, energy: poses[bot].energy }] : [];
            }),
        );
        const most = lines.flat().reduce((most, { energy }) => Math.max(most, energy), FULL_ENERGY);
        const { chosen } = this.playback;
        lines.forEach((points, bot) => {
            pen.beginPath();
            for (const { frame, energy } of points) {
                pen.lineTo((frame / span) * width, height - 1 - (energy / most) * (height - 4));
            }
            const faint = chosen >= 0 && bot !== chosen;
            pen.strokeStyle = theme.tint(round.game.bots[bot]) + (faint ? "55" : "");
            pen.lineWidth = bot === chosen ? 2.2 : 1.1;
            pen.stroke();
        });
    }
}

/** @param {Round} round @param {Impact} death */
function deathMark(round, { bot, frame }) {
    const { turn } = round.frames[frame];
    const title = `${round.game.bots[bot].name} dies on turn ${turn}`;
    return make("a", { href: linkBeforeDeath(round, turn, bot), title }, badge(round.game, bot));
}
