// The buttons under the arena, and the keys that do the same.
"use strict";
/* exported Controls */

const LONG_STEP_FRAMES = 30;

class Controls {
    play = find("play", HTMLButtonElement);
    follow = find("follow", HTMLButtonElement);
    radars = find("radars", HTMLButtonElement);
    speed = find("speed", HTMLSelectElement);
    roundChoice = find("round", HTMLSelectElement);
    roundOptions = new Section("round");
    turn = find("turn", HTMLElement);
    tabbed = false; // the focus was last moved with the keyboard

    /** @param {Playback} playback */
    constructor(playback) {
        this.playback = playback;
        this.speed.append(...SPEEDS.map((tps) => new Option(`${tps / USUAL_TPS}×`, String(tps))));
        this.speed.onchange = () => playback.setPace(playback.playing, Number(this.speed.value));
        this.roundChoice.onchange = () => {
            playback.seek(playback.battle.rounds[this.roundChoice.selectedIndex], 0);
        };
        this.play.onclick = () => playback.togglePlay();
        this.follow.onclick = () => this.toggle("following");
        this.radars.onclick = () => this.toggle("showsRadars");
        find("back", HTMLElement).onclick = () => playback.step(-1);
        find("forward", HTMLElement).onclick = () => playback.step(1);
        find("close", HTMLElement).onclick = () => playback.choose(-1);
        addEventListener("keydown", (event) => this.onKey(event));
        addEventListener("pointerdown", () => (this.tabbed = false));
    }

    /** @param {"following"|"showsRadars"} setting */
    toggle(setting) {
        this.playback[setting] = !this.playback[setting];
        this.playback.changed = true;
    }

    /** @param {number} by */
    changeSpeed(by) {
        const { playing, tps } = this.playback;
        this.playback.setPace(playing, SPEEDS[SPEEDS.indexOf(tps) + by] ?? tps);
    }

    /**
     * Goes through the bots, and through none between the last and the first.
     * @param {number} by
     */
    changeBot(by) {
        const choices = (this.playback.round?.game.bots.length ?? 0) + 1;
        this.playback.choose(((this.playback.chosen + 1 + by + choices) % choices) - 1);
    }

    /** @param {KeyboardEvent} event */
    onKey(event) {
        const { playback } = this;
        const frames = event.shiftKey ? LONG_STEP_FRAMES : 1;
        /** @type {Record<string, (() => void)|undefined>} */
        const actions = {
            " ": () => playback.togglePlay(),
            arrowleft: () => playback.step(-frames),
            arrowright: () => playback.step(frames),
            "-": () => this.changeSpeed(-1),
            "+": () => this.changeSpeed(1),
            "=": () => this.changeSpeed(1),
            p: () => playback.changeRound(-1, 0),
            n: () => playback.changeRound(1, 0),
            b: () => this.changeBot(event.shiftKey ? -1 : 1),
            escape: () => playback.choose(-1),
            f: () => this.toggle("following"),
            r: () => this.toggle("showsRadars"),
        };
        const action = actions[event.key.toLowerCase()];
        this.tabbed ||= event.key === "Tab";
        // A control keeps the keys that work it, unless it has the focus only from a click.
        const focused = document.activeElement;
        const taken =
            (event.key === " " && focused?.matches("button, summary, select, [type=radio]")) ||
            (event.key.startsWith("Arrow") && focused?.matches("[type=radio]"));
        if (
            action &&
            !(taken && this.tabbed) &&
            !event.ctrlKey &&
            !event.metaKey &&
            !event.altKey
        ) {
            event.preventDefault();
            if (!this.tabbed && focused instanceof HTMLElement) {
                focused.blur();
            }
            action();
        }
    }

    /** @param {Round} round */
    draw(round) {
        const { battle, playing, following, showsRadars, tps, frame } = this.playback;
        this.play.classList.toggle("playing", playing);
        this.play.ariaLabel = playing ? "Pause" : "Play";
        this.follow.ariaPressed = String(following);
        this.radars.ariaPressed = String(showsRadars);
        this.roundOptions.update(
            [battle.rounds[0], battle.rounds.length, battle.games.length],
            () =>
                battle.rounds.map(({ game, number }) => {
                    const prefix = battle.nameOf(game) ? `${battle.nameOf(game)}, round` : "Round";
                    return new Option(`${prefix} ${number} of ${game.roundCount}`);
                }),
        );
        select(this.speed, SPEEDS.indexOf(tps));
        select(this.roundChoice, battle.rounds.indexOf(round));
        setText(this.turn, `${round.frames[frame].turn} / ${round.frames[round.lastFrame].turn}`);
    }
}

/**
 * Setting the same index again would disturb an open list.
 * @param {HTMLSelectElement} list @param {number} index
 */
function select(list, index) {
    if (list.selectedIndex !== index) {
        list.selectedIndex = index;
    }
}
