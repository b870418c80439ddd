// Which moment is shown, how fast it moves on, and which bot is chosen; and the same as an address.
"use strict";
/* exported Playback, SPEEDS, linkBeforeDeath */

const USUAL_TPS = 30;
const SPEEDS = [3, 15, 30, 60, 120, 240, 480]; // turns a second
const AFTER_ROUND_FRAMES = 36; // the last frame stays this long, and explosions finish
const BEFORE_DEATH_TURNS = 30;

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
    return Math.min(Math.max(value, low), high);
}

/** @param {Round} round @param {number} turn @param {number} bot */
function addressOf(round, turn, bot) {
    const game = round.game.number > 1 ? `game=${round.game.number}&` : "";
    const chosen = bot < 0 ? "" : `&bot=${round.game.bots[bot].id}`;
    return `#${game}round=${round.number}&turn=${turn}${chosen}`;
}

/** @param {Round} round @param {number} turn Of the death. @param {number} bot */
function linkBeforeDeath(round, turn, bot) {
    return addressOf(round, Math.max(turn - BEFORE_DEATH_TURNS, 1), bot);
}

class Playback {
    battle = new Battle();
    /** @type {Round|undefined} */ round;
    moment = 0; // in frames, from 0
    playing = false;
    tps = USUAL_TPS;
    chosen = -1;
    following = true;
    showsRadars = true;
    /** @type {HTMLCanvasElement|undefined} The chosen bot's debug drawing. */ overlay;
    changed = true; // since it was last drawn

    get frame() {
        return Math.min(Math.floor(this.moment), this.round?.lastFrame ?? 0);
    }

    get nextRound() {
        return this.round && this.battle.rounds.at(this.battle.rounds.indexOf(this.round) + 1);
    }

    /** @param {Round} round @param {number} moment */
    show(round, moment) {
        if (round !== this.round) {
            this.round?.forget();
            const otherGame = this.round && this.round.game !== round.game;
            const name = this.round?.game.bots[this.chosen]?.name;
            this.round = round;
            if (otherGame) {
                const names = round.game.bots.map((bot) => bot.name);
                this.choose(names[this.chosen] === name ? this.chosen : names.indexOf(name ?? ""));
            }
        }
        round.decode();
        this.moment = moment;
        this.changed = true;
    }

    /** @param {Round|undefined} round @param {number} frame */
    seek(round, frame) {
        if (round) {
            this.show(round, clamp(frame, 0, round.lastFrame));
        }
    }

    /** @param {boolean} playing @param {number} tps */
    setPace(playing, tps) {
        this.playing = playing;
        this.tps = tps;
        this.changed = true;
    }

    togglePlay() {
        if (!this.playing && !this.nextRound && this.frame === this.round?.lastFrame) {
            this.seek(this.battle.rounds[0], 0);
        }
        this.setPace(!this.playing, this.tps);
    }

    /**
     * Pauses, and crosses into the next round or the last.
     * @param {number} frames
     */
    step(frames) {
        this.setPace(false, this.tps);
        if (frames > 0 && this.frame === this.round?.lastFrame) {
            this.changeRound(1, 0);
        } else if (frames < 0 && this.frame === 0) {
            this.changeRound(-1, Infinity);
        } else {
            this.seek(this.round, this.frame + frames);
        }
    }

    /** @param {number} by @param {number} frame */
    changeRound(by, frame) {
        const { rounds } = this.battle;
        this.seek(this.round && rounds[rounds.indexOf(this.round) + by], frame);
    }

    /** @param {number} bot Or -1. */
    choose(bot) {
        this.chosen = this.round?.game.bots[bot] ? bot : -1;
        this.changed = true;
    }

    /** @param {number} seconds */
    advance(seconds) {
        if (!this.playing || !this.round) {
            return;
        }
        const moment = this.moment + seconds * this.tps;
        const end = this.round.lastFrame + AFTER_ROUND_FRAMES;
        if (moment < end) {
            this.show(this.round, moment);
        } else if (this.nextRound) {
            this.show(this.nextRound, 0);
        } else {
            this.show(this.round, end);
            this.setPace(false, this.tps);
        }
    }

    get address() {
        return this.round
            ? addressOf(this.round, this.round.frames[this.frame].turn, this.chosen)
            : "";
    }

    /**
     * Pauses if it names a turn. What the battle lacks is passed over.
     * @param {string} address
     */
    goTo(address) {
        const fields = new URLSearchParams(address.slice(1));
        const [game, number, turn] = ["game", "round", "turn"].map(
            (key) => Number(fields.get(key)) || 0,
        );
        const round = this.battle.rounds
            .filter((round) => round.number === number && round.game.number === (game || 1))
            .at(-1);
        this.seek(round ?? (turn ? this.round : undefined), 0);
        if (turn && this.round) {
            const frame = this.round.frames.findIndex((frame) => frame.turn >= turn);
            this.seek(this.round, frame < 0 ? Infinity : frame);
            this.setPace(false, this.tps);
        }
        const ids = this.round?.game.bots.map(({ id }) => String(id)) ?? [];
        this.choose(ids.indexOf(fields.get("bot") ?? ""));
    }
}
