// The arena on its canvas, through a camera that can follow the chosen bot.
"use strict";
/* exported ArenaView */

const GRID_UNITS = 100;
const RADAR_RANGE = 1200;
const SHORT_RADAR_RANGE = 170; // for bots that are not chosen, whose sweeps would fill the arena
const TRAIL_FRAMES = 40;
const CHOSEN_TRAIL_FRAMES = 200;
const FOLLOWING_ZOOM = 1.2;
const LEAST_FOLLOWING_SCALE = 0.5; // pixels to a unit
const LEAST_THING_SCALE = 0.35; // on a vast arena, tanks and bullets are drawn larger than they are
const CAMERA_SECONDS = 0.15;
const MOST_NAMED_BOTS = 24;
const NAME_LETTERS = 16;
const CHOSEN_NAME_LETTERS = 40;
const WALL_PIXELS = 2;
const CLICK_PIXELS = 32;
const IMPACT_FRAMES = { hit: 14, bump: 8, intercept: 10, death: 32 };

/** @typedef {(Pose|undefined)[]} Poses By bot. */
/** @typedef {{x: number, y: number}} Point */

class ArenaView {
    canvas = find("arena", HTMLCanvasElement);
    camera = { x: 0, y: 0, scale: 0 }; // the point in the middle, and pixels to a unit
    moving = false; // the camera has not arrived
    textPixels = 0;
    /** @type {(Point|undefined)[]} By bot, in pixels. */ badges = [];

    /** @param {Playback} playback */
    constructor(playback) {
        this.playback = playback;
        this.canvas.addEventListener("click", (event) => playback.choose(this.botAt(event)));
    }

    /** @param {Point} point */
    toPixels({ x, y }) {
        return {
            x: this.canvas.clientWidth / 2 + (x - this.camera.x) * this.camera.scale,
            y: this.canvas.clientHeight / 2 - (y - this.camera.y) * this.camera.scale,
        };
    }

    /** @param {Point} pixel */
    isInView({ x, y }) {
        return x >= 0 && x <= this.canvas.clientWidth && y >= 0 && y <= this.canvas.clientHeight;
    }

    /** @param {MouseEvent} event */
    botAt({ offsetX, offsetY }) {
        const { round, frame } = this.playback;
        const distances = (round?.game.bots ?? []).map((_, bot) => {
            const pose = round?.livingPose(bot, frame);
            const places = pose ? [this.toPixels(pose), this.badges[bot]] : [];
            return Math.min(
                ...places.map((at) => (at ? Math.hypot(at.x - offsetX, at.y - offsetY) : Infinity)),
            );
        });
        return distances.indexOf(Math.min(...distances, CLICK_PIXELS));
    }

    /** @param {Round} round @param {number} seconds */
    moveCamera(round, seconds) {
        const { game } = round;
        const { chosen, following, moment } = this.playback;
        const { clientWidth: width, clientHeight: height } = this.canvas;
        const bot = following ? round.poseAt(chosen, moment) : undefined;
        const whole = Math.min(width / game.width, height / game.height);
        const scale = bot ? Math.max(whole * FOLLOWING_ZOOM, LEAST_FOLLOWING_SCALE) : whole;
        const centre = (/** @type {number[]} */ [at, side, pixels]) => {
            const half = Math.min(pixels / scale, side) / 2;
            return clamp(at, half, side - half);
        };
        const x = centre([bot?.x ?? 0, game.width, width]);
        const y = centre([bot?.y ?? 0, game.height, height]);
        const { camera } = this;
        const gap = Math.hypot(x - camera.x, y - camera.y, (scale / camera.scale - 1) * game.width);
        this.moving = camera.scale > 0 && gap > 0.5;
        const part = this.moving ? 1 - Math.exp(-seconds / CAMERA_SECONDS) : 1;
        camera.x += (x - camera.x) * part;
        camera.y += (y - camera.y) * part;
        camera.scale += (scale - camera.scale) * part;
    }

    /** @param {Round} round @param {Theme} theme @param {number} seconds Since the last call. */
    draw(round, theme, seconds) {
        this.textPixels = Math.round(0.8 * theme.rem);
        this.moveCamera(round, seconds);
        const { pen, width, height } = fitCanvas(this.canvas);
        const { x, y, scale } = this.camera;
        const poses = round.game.bots.map((_, bot) => round.poseAt(bot, this.playback.moment));
        pen.save();
        pen.transform(scale, 0, 0, -scale, width / 2 - x * scale, height / 2 + y * scale);
        this.drawFloor(pen, round.game, theme);
        this.drawUnderBots(pen, round, theme, poses);
        this.drawShots(pen, round, theme);
        this.drawBots(pen, round, theme, poses);
        pen.restore();
        pen.textAlign = "center";
        pen.textBaseline = "middle";
        this.drawNames(pen, round.game, theme, poses);
        this.drawBadges(pen, round.game, theme, poses);
    }

    get ringPixels() {
        return RING_RADIUS * this.thingScale * this.camera.scale;
    }

    get thingScale() {
        return Math.max(LEAST_THING_SCALE / this.camera.scale, 1);
    }

    /** @param {Pen} pen @param {Point} at @param {number} scale @param {() => void} draw */
    place(pen, { x, y }, scale, draw) {
        pen.save();
        pen.transform(scale, 0, 0, scale, x, y);
        draw();
        pen.restore();
    }

    /**
     * What is drawn later stays inside its walls.
     * @param {Pen} pen @param {Game} game @param {Theme} theme
     */
    drawFloor(pen, { width, height }, theme) {
        pen.beginPath();
        pen.rect(0, 0, width, height);
        pen.clip();
        pen.fillStyle = theme.floor;
        pen.fill();
        const pixel = 1 / this.camera.scale;
        const step = GRID_UNITS * Math.ceil((24 * pixel) / GRID_UNITS);
        pen.fillStyle = `${theme.line}90`;
        for (let at = step; at < Math.max(width, height); at += step) {
            pen.fillRect(at, 0, pixel, height);
            pen.fillRect(0, at, width, pixel);
        }
        pen.strokeStyle = theme.muted;
        pen.lineWidth = 2 * WALL_PIXELS * pixel; // half is clipped
        pen.stroke();
    }

    /** @param {Pen} pen @param {Round} round @param {Theme} theme @param {Poses} poses */
    drawUnderBots(pen, round, theme, poses) {
        const { frame, chosen, showsRadars, overlay } = this.playback;
        round.game.bots.forEach((bot, index) => {
            const [pose, death, tint] = [poses[index], round.deaths[index], theme.tint(bot)];
            if (death && death.frame <= frame) {
                this.place(pen, death, this.thingScale, () => drawWreck(pen, tint));
            }
            if (!pose) {
                return;
            }
            pen.beginPath();
            const length = index === chosen ? CHOSEN_TRAIL_FRAMES : TRAIL_FRAMES;
            for (const { poses: past } of round.frames.slice(Math.max(frame - length, 0), frame)) {
                pen.lineTo(past[index]?.x ?? NaN, past[index]?.y ?? NaN);
            }
            pen.lineTo(pose.x, pose.y);
            pen.strokeStyle = tint + (index === chosen ? "a0" : "48");
            pen.lineWidth = 1.5 / this.camera.scale;
            pen.stroke();
            if (showsRadars && !bot.droid && pose.energy > 0) {
                const range = index === chosen ? RADAR_RANGE : SHORT_RADAR_RANGE;
                const colour = round.frames[frame].colours[index]?.scan || tint;
                const sweep = round.sweep(index, frame);
                this.place(pen, pose, 1, () => drawSweep(pen, pose.radar, sweep, range, colour));
            }
        });
        if (overlay) {
            pen.drawImage(overlay, 0, 0, round.game.width, round.game.height);
        }
    }

    /** @param {Pen} pen @param {Round} round @param {Theme} theme @param {Poses} poses */
    drawBots(pen, round, theme, poses) {
        const { frame, chosen } = this.playback;
        round.game.bots.forEach((bot, index) => {
            const pose = poses[index];
            if (pose) {
                this.place(pen, pose, this.thingScale, () => {
                    drawEnergyRing(pen, pose.energy, theme.tint(bot), index === chosen);
                    drawTank(pen, pose, bot, round.frames[frame].colours[index], theme.tint(bot));
                });
            }
        });
    }

    /** @param {Pen} pen @param {Round} round @param {Theme} theme */
    drawShots(pen, round, theme) {
        const { frame, moment } = this.playback;
        const now = Math.min(moment, round.lastFrame);
        for (const bullet of round.bullets.filter(({ from, to }) => from <= now && now < to)) {
            const flown = (20 - 3 * bullet.power) * (now - bullet.from);
            const x = bullet.x + flown * Math.cos(bullet.heading);
            const y = bullet.y + flown * Math.sin(bullet.heading);
            const tint = theme.tint(round.game.bots[bullet.owner]);
            const own = round.frames[frame].colours[bullet.owner]?.bullet;
            this.place(pen, { x, y }, this.thingScale, () => drawBullet(pen, bullet, tint, own));
        }
        for (const impact of round.impacts) {
            const age = (moment - impact.frame) / IMPACT_FRAMES[impact.kind];
            if (age >= 0 && age < 1) {
                const at = round.poseAt(impact.bot, moment) ?? impact;
                this.place(pen, at, this.thingScale, () => drawImpact(pen, impact, age, theme));
            }
        }
    }

    /**
     * A name goes under its tank, or over it for lack of room.
     * @param {Pen} pen @param {Game} game @param {Theme} theme @param {Poses} poses
     */
    drawNames(pen, game, theme, poses) {
        const { clientWidth: width, clientHeight: height } = this.canvas;
        const size = this.textPixels;
        const gap = this.ringPixels + 0.8 * size;
        const crowded = poses.filter(Boolean).length > MOST_NAMED_BOTS;
        /** @type {{x: number, y: number, half: number}[]} */
        const taken = [];
        pen.font = `${size}px ${theme.font}`;
        pen.fillStyle = theme.text;
        pen.strokeStyle = theme.floor;
        pen.lineWidth = 3;
        poses.forEach((pose, index) => {
            const at = pose && this.toPixels(pose);
            if (!at || !this.isInView(at) || (crowded && index !== this.playback.chosen)) {
                return;
            }
            const most = index === this.playback.chosen ? CHOSEN_NAME_LETTERS : NAME_LETTERS;
            const text = labelText(game, index, pose.energy, most);
            const half = pen.measureText(text).width / 2;
            const x = clamp(at.x, half + 2, width - half - 2);
            const rows = [at.y + gap, at.y - gap - 4].filter((y) => y > 6 && y < height - 6);
            const isFree = (/** @type {number} */ y) =>
                taken.every((t) => Math.abs(t.x - x) > t.half + half || Math.abs(t.y - y) > size);
            const y = rows.find(isFree) ?? rows[0];
            taken.push({ x, y, half });
            pen.strokeText(text, x, y);
            pen.fillText(text, x, y);
        });
    }

    /**
     * A badge sits on its tank's ring, or at the edge if the tank is out of view.
     * @param {Pen} pen @param {Game} game @param {Theme} theme @param {Poses} poses
     */
    drawBadges(pen, game, theme, poses) {
        const side = 1.4 * this.textPixels;
        pen.font = `bold ${this.textPixels - 1}px ${theme.font}`;
        poses.forEach((pose, index) => {
            if (pose) {
                const at = this.toPixels(pose);
                const offset = this.ringPixels + 0.2 * side;
                const roomAtLeft = at.x - offset >= side / 2;
                const x = clamp(
                    at.x + (roomAtLeft ? -offset : offset),
                    side / 2,
                    this.canvas.clientWidth - side / 2,
                );
                const y = clamp(at.y - offset / 3, side / 2, this.canvas.clientHeight - side / 2);
                this.badges[index] = { x, y };
                drawBadge(pen, theme, game, index, { x, y, side });
            }
        });
    }
}
