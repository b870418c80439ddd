// A run that broadcast.c is serving. At the newest turn, pause, step and speed steer the game.
// Any earlier moment can be replayed, in this tab alone, while it goes on.
"use strict";
/* exported LivePlayback */

const RECONNECT_MS = 500;
const CLOSED_NORMALLY = 1000;
const MOST_LAG_FRAMES = 2; // behind the newest turn, which leaves room to move smoothly

class LivePlayback extends Playback {
    /** @type {WebSocket|undefined} */ socket;
    received = 0; // its place in the broadcast's history
    atNewest = true;
    /** @type {{tps: number, paused: boolean}|undefined} The game's, once all before it has come. */
    pace;
    /** @type {string|undefined} Where to go then. */ firstAddress = location.hash;
    seeking = false; // an address is being followed, which steers nothing
    run = new Run();
    drawing = new Drawing(() => (this.changed = true));
    button = find("live", HTMLButtonElement);

    constructor() {
        super();
        this.button.onclick = () => {
            this.atNewest = true;
            this.setPace(true, this.tps);
        };
        this.connect();
    }

    get steering() {
        return this.atNewest && !this.run.end && !this.seeking;
    }

    connect() {
        const socket = (this.socket = new WebSocket(`ws://${location.host}${location.pathname}`));
        socket.onopen = () => {
            this.run.lost = false;
            this.send({ type: "more", from: this.received });
            this.send({ type: "choose", bot: this.chosen });
        };
        socket.onmessage = (event) => {
            this.send({ type: "more" });
            this.receive(event.data);
        };
        socket.onclose = ({ code }) => {
            if (code === CLOSED_NORMALLY) {
                this.run.end ??= { interrupted: true };
            } else if (!this.run.end) {
                this.run.lost = true;
                setTimeout(() => this.connect(), RECONNECT_MS);
            }
            this.changed = true;
            this.run.draw();
        };
    }

    /** @param {object} request */
    send(request) {
        if (this.socket?.readyState === WebSocket.OPEN) {
            this.socket.send(JSON.stringify(request));
        }
    }

    /** @param {string} text */
    receive(text) {
        const messages = this.battle.receive(text);
        this.atNewest ||= messages.some(({ type }) => type === "forget");
        this.advance(0);
        for (const message of messages) {
            this.run.take(message);
            if (message.type === "sent") {
                this.received = message.to;
            } else if (message.type === "pace") {
                this.pace = message;
                this.keepPace();
            } else if (message.type === "chosen" && message.bot === this.chosen) {
                this.drawing.take(message.drawing, message.breakdown.lastTurn);
            }
        }
        if (this.pace && this.round && this.firstAddress !== undefined) {
            this.goTo(this.firstAddress);
            this.firstAddress = undefined;
        }
        this.run.draw();
    }

    keepPace() {
        if (this.pace && this.steering) {
            super.setPace(!this.pace.paused, this.pace.tps);
        }
    }

    /** @override @param {Round|undefined} round @param {number} frame */
    seek(round, frame) {
        if (round) {
            super.seek(round, frame);
            this.atNewest = !this.nextRound && frame >= round.lastFrame;
            this.keepPace();
        }
    }

    /** @override @param {string} address */
    goTo(address) {
        this.seeking = true;
        super.goTo(address);
        this.seeking = false;
        this.keepPace();
    }

    /** @override @param {boolean} playing @param {number} tps */
    setPace(playing, tps) {
        super.setPace(playing, tps);
        if (this.steering) {
            this.pace = { tps, paused: !playing };
            this.send({ type: "pace", ...this.pace });
        }
    }

    /** @override */
    togglePlay() {
        if (this.steering) {
            this.setPace(!this.playing, this.tps);
        } else {
            super.togglePlay();
        }
    }

    /** @override @param {number} frames */
    step(frames) {
        if (this.steering && frames > 0) {
            this.setPace(false, this.tps);
            this.send({ type: "step", turns: frames });
        } else {
            super.step(frames);
        }
    }

    /** @override @param {number} bot */
    choose(bot) {
        if (bot !== this.chosen) {
            this.drawing.forget();
        }
        super.choose(bot);
        this.send({ type: "choose", bot: this.chosen });
    }

    /** @override @param {number} seconds 0 when messages have come. */
    advance(seconds) {
        const newest = this.battle.rounds.at(-1);
        if (!newest) {
            return;
        }
        const next = this.moment + (this.playing ? seconds * this.tps : 0);
        if (!this.atNewest && this.round === newest && next >= newest.lastFrame) {
            this.atNewest = true;
            this.keepPace();
        }
        if (this.steering) {
            const last = newest.lastFrame;
            const smooth = this.playing && this.round === newest;
            const shown = clamp(smooth ? next : last, Math.max(last - MOST_LAG_FRAMES, 0), last);
            if (shown !== this.moment || seconds === 0) {
                this.show(newest, shown);
            }
        } else {
            this.round?.decode();
            this.changed ||= seconds === 0;
            super.advance(seconds);
        }
        const drawn = this.steering && newest.livingPose(this.chosen, this.frame);
        this.drawing.draw(drawn ? newest.game : undefined, this.playing);
        this.overlay = this.drawing.bitmap;
        this.button.hidden = !!this.run.end;
        this.button.ariaPressed = String(this.atNewest);
    }

    /** @override A reload should come back to the newest turn. */
    get address() {
        const bot = this.round?.game.bots[this.chosen];
        const newest = bot ? `#bot=${bot.id}` : "#live";
        return this.firstAddress ?? (this.steering ? newest : super.address);
    }
}
