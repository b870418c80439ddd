// Draws one thing on the arena. Each takes a pen at the thing's place, in arena units with y
// upward, except the badge, which is in pixels.
"use strict";
/* exported drawTank, drawEnergyRing, drawSweep, drawBullet, drawImpact, drawWreck */
/* exported drawBadge, labelText */

const RING_RADIUS = 27;
const FULL_ENERGY = 100;
const OUTLINE = "#0b0e14";

/** @typedef {CanvasRenderingContext2D} Pen */

/** @param {Pen} pen @param {number} radius @param {number} from @param {number} to */
function circle(pen, radius, from = 0, to = 2 * Math.PI) {
    pen.beginPath();
    pen.arc(0, 0, radius, from, to);
}

/** @param {Pen} pen @param {string} colour @param {[number, number, number, number]} box */
function plate(pen, colour, box) {
    pen.beginPath();
    pen.roundRect(...box, 3);
    pen.fillStyle = colour;
    pen.fill();
    pen.stroke();
}

/**
 * @param {Pen} pen @param {Pose} pose @param {Bot} bot @param {Colours|undefined} own
 * @param {string} tint
 */
function drawTank(pen, pose, bot, own, tint) {
    pen.strokeStyle = OUTLINE;
    pen.lineWidth = 1.2;
    pen.rotate(pose.heading);
    plate(pen, own?.tracks || "#566074", [-17, -16, 34, 8]);
    plate(pen, own?.tracks || "#566074", [-17, 8, 34, 8]);
    plate(pen, own?.body || tint, [-14, -11, 29, 22]);
    pen.rotate(pose.gun - pose.heading);
    plate(pen, own?.gun || "#d9dee8", [4, -2.6, 23, 5.2]);
    plate(pen, own?.turret || tint, [-8, -7.5, 17, 15]);
    if (!bot.droid) {
        pen.rotate(pose.radar - pose.gun);
        circle(pen, 5, Math.PI / 2, -Math.PI / 2);
        pen.closePath();
        pen.fillStyle = own?.radar || "#f4f6fa";
        pen.fill();
        pen.stroke();
    }
}

/** @param {Pen} pen @param {number} energy @param {string} tint @param {boolean} chosen */
function drawEnergyRing(pen, energy, tint, chosen) {
    circle(pen, RING_RADIUS);
    pen.fillStyle = tint + (chosen ? "50" : "1c");
    pen.fill();
    const part = Math.min(energy / FULL_ENERGY, 1);
    circle(pen, RING_RADIUS, Math.PI / 2, Math.PI / 2 + 2 * Math.PI * part);
    pen.strokeStyle = tint;
    pen.lineWidth = chosen ? 4.5 : 3;
    pen.stroke();
}

/**
 * @param {Pen} pen @param {number} heading @param {number} sweep How far it turned to get there.
 * @param {number} range @param {string} colour #RRGGBB, and maybe more.
 */
function drawSweep(pen, heading, sweep, range, colour) {
    const least = 0.006; // radians: a radar that is locked on shows as a line
    const fade = pen.createRadialGradient(0, 0, 0, 0, 0, range);
    fade.addColorStop(0, colour.slice(0, 7) + (Math.abs(sweep) < 0.1 ? "70" : "34"));
    fade.addColorStop(1, `${colour.slice(0, 7)}00`);
    const [from, to] = sweep > 0 ? [heading - sweep, heading] : [heading, heading - sweep];
    circle(pen, range, from - least, to + least);
    pen.lineTo(0, 0);
    pen.fillStyle = fade;
    pen.fill();
}

/** @param {Pen} pen @param {Bullet} bullet @param {string} tint @param {string|undefined} own */
function drawBullet(pen, bullet, tint, own) {
    const radius = 2.2 + 0.9 * bullet.power;
    pen.rotate(bullet.heading);
    pen.beginPath();
    pen.arc(0, 0, radius, -Math.PI / 2, Math.PI / 2);
    pen.lineTo(-26, 0);
    pen.fillStyle = `${tint}70`;
    pen.fill();
    circle(pen, radius);
    pen.fillStyle = tint;
    pen.fill();
    if (own) {
        circle(pen, 0.6 * radius);
        pen.fillStyle = own;
        pen.fill();
    }
}

/** @param {Pen} pen @param {Impact} impact @param {number} age From 0 to 1. @param {Theme} theme */
function drawImpact(pen, impact, age, theme) {
    const size = { hit: 30 + 2 * impact.amount, bump: 34, intercept: 16, death: 90 }[impact.kind];
    const radius = Math.abs(size) * (0.5 + 0.5 * Math.sqrt(age));
    const colour = impact.kind === "bump" ? theme.muted : theme.fire;
    const glow = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
    glow.addColorStop(0, `${colour}c0`);
    glow.addColorStop(1, `${colour}10`);
    pen.globalAlpha = 1 - age;
    pen.fillStyle = glow;
    pen.strokeStyle = colour;
    pen.lineWidth = 2;
    circle(pen, radius);
    pen.fill();
    pen.stroke();
}

/** @param {Pen} pen @param {string} tint */
function drawWreck(pen, tint) {
    pen.strokeStyle = `${tint}90`;
    pen.lineWidth = 4;
    pen.stroke(new Path2D("M-8-8 8 8M-8 8 8-8"));
}

/**
 * @param {Pen} pen With the font set. @param {Theme} theme @param {Game} game @param {number} index
 * @param {{x: number, y: number, side: number}} at Its middle and its size.
 */
function drawBadge(pen, theme, game, index, { x, y, side }) {
    const corner = hasSquareBadge(game.bots[index]) ? 2 : side;
    pen.beginPath();
    pen.roundRect(x - side / 2, y - side / 2, side, side, corner);
    pen.fillStyle = theme.tint(game.bots[index]);
    pen.fill();
    pen.fillStyle = theme.onTint;
    pen.fillText(String(game.bots[index].id), x, y + 0.5, side - 2);
}

/** @param {Game} game @param {number} index @param {number} energy @param {number} most Letters. */
function labelText(game, index, energy, most) {
    const letters = [...shortName(game, index)];
    const cut = letters.length > most ? "…" : "";
    const name = letters.slice(0, most).join("") + cut;
    // The name is isolated, in case it reads right to left.
    return `\u2068${name}\u2069 · ${energy.toFixed(energy < 1 ? 1 : 0)}`;
}
