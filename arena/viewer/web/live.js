// A battle that watch.c is serving. Pause, step and speed steer the game itself, and any earlier
// moment can be replayed while it goes on.
"use strict";
/* exported LivePlayback */

const RECONNECT_MS = 300;
const MOST_LAG_FRAMES = 2; // behind the newest turn, which leaves room to move smoothly

class LivePlayback extends Playback {
    /** @type {WebSocket|undefined} While it is open. */ socket;
    atNewest = true;
    level = false; // all that the server had at the start has come
    /** @type {string|undefined} Where to go once level. */ firstAddress = location.hash;
    drawings = new DrawingLoader((bitmap) => {
        this.drawing = bitmap;
        this.changed = true;
    });
    button = find("live", HTMLButtonElement);

    constructor() {
        super();
        this.status = "Waiting for the battle to start…";
        this.button.onclick = () => {
            this.atNewest = true;
            this.setPace(true, this.tps);
        };
        this.connect();
    }

    // Each battle of a run has a connection of its own. One that fails means that the run is over.
    connect() {
        const socket = new WebSocket(`ws://${location.host}/`);
        socket.onopen = () => {
            this.socket = socket;
            this.level = false;
            if (this.round) {
                this.setPace(true, this.tps);
            }
        };
        socket.onmessage = (event) => {
            this.send({ type: "more" });
            this.receive(event.data);
        };
        socket.onclose = () => {
            if (this.socket) {
                setTimeout(() => this.connect(), RECONNECT_MS);
            }
            this.socket = undefined;
            this.drawings.clear();
            this.status = "The battle is over. It can be replayed until this tab is closed.";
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
        if (text.startsWith('{"type":"game"')) {
            this.battle = new Battle();
            this.atNewest = true;
        }
        const messages = this.battle.receive(text);
        if (this.battle.rounds.length > 0) {
            this.status = "";
            this.advance(0);
        }
        for (const message of messages) {
            if (message.type === "pace") {
                super.setPace(!message.paused, message.tps);
                this.level = true;
            } else if (message.type === "chosen" && message.bot === this.chosen) {
                if (message.drawing && this.round && this.atNewest) {
                    this.drawings.load(message.drawing, this.round.game);
                } else {
                    this.drawings.clear();
                }
            }
        }
        if (this.level && this.round && this.firstAddress !== undefined) {
            this.goTo(this.firstAddress);
            this.firstAddress = undefined;
        }
    }

    /** @override @param {Round|undefined} round @param {number} frame */
    seek(round, frame) {
        if (round) {
            super.seek(round, frame);
            this.atNewest = !!this.socket && !this.nextRound && frame >= round.lastFrame;
            this.drawings.clear();
        }
    }

    /** @override @param {boolean} playing @param {number} tps */
    setPace(playing, tps) {
        super.setPace(playing, tps);
        this.send({ type: "pace", tps, paused: !playing });
    }

    /** @override */
    togglePlay() {
        if (this.socket) {
            this.setPace(!this.playing, this.tps);
        } else {
            super.togglePlay();
        }
    }

    /** @override @param {number} frames */
    step(frames) {
        if (this.socket && this.atNewest && frames > 0) {
            this.setPace(false, this.tps);
            this.send({ type: "step" });
        } else {
            super.step(frames);
        }
    }

    /** @override @param {number} bot */
    choose(bot) {
        super.choose(bot);
        this.drawings.clear();
        this.send({ type: "choose", bot: this.chosen });
    }

    /** @override @param {number} seconds 0 when messages have come. */
    advance(seconds) {
        const newest = this.battle.rounds.at(-1);
        if (!newest) {
            return;
        }
        const next = this.moment + (this.playing ? seconds * this.tps : 0);
        if (this.socket && this.round === newest && next >= newest.lastFrame) {
            this.atNewest = true;
        }
        if (this.socket && this.atNewest) {
            const last = newest.lastFrame;
            const smooth = this.playing && this.round === newest;
            const moment = smooth ? next : last;
            const shown = clamp(moment, Math.max(last - MOST_LAG_FRAMES, 0), last);
            if (shown !== this.moment || seconds === 0) {
                this.show(newest, shown);
            }
        } else {
            this.round?.decode();
            this.changed ||= seconds === 0;
            super.advance(seconds);
        }
        this.button.hidden = !this.socket;
        this.button.ariaPressed = String(this.atNewest);
    }

    /** @override A reload should come back to the newest turn. */
    get address() {
        if (this.firstAddress !== undefined) {
            return this.firstAddress;
        }
        const newest = this.chosen < 0 ? "#live" : `#bot=${this.chosen + 1}`;
        return this.socket && this.atNewest ? newest : super.address;
    }
}
