// Starts the player on the page's own messages, or else on those of the server that sent the page.
"use strict";

const LONGEST_FRAME_SECONDS = 0.25; // a tab that was hidden goes on from where it was
const PANEL_MS = 125; // while playing: laying out text costs more than drawing the arena
const ADDRESS_MS = 400; // browsers limit how often a page may change its address

/** @param {string} messages */
function openReplay(messages) {
    const playback = new Playback();
    playback.battle.receive(messages);
    playback.seek(playback.battle.rounds[0], 0);
    playback.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    playback.goTo(location.hash);
    return playback;
}

/** @param {Playback} playback */
function linkAddress(playback) {
    let written = location.hash;
    addEventListener("hashchange", () => {
        written = location.hash;
        playback.goTo(written);
    });
    setInterval(() => {
        // An address that was just typed or followed is left for the event above.
        if (location.hash === written && playback.address && playback.address !== written) {
            written = playback.address;
            history.replaceState(null, "", written);
        }
    }, ADDRESS_MS);
}

/** @param {Playback} playback */
function startPlayer(playback) {
    const player = find("player", HTMLElement);
    const arena = new ArenaView(playback);
    const panels = [Controls, Timeline, Standings, Details].map((Panel) => new Panel(playback));
    let panelsStale = false;
    let panelsDrawn = -Infinity;
    let theme = new Theme();
    let last = performance.now();
    const draw = () => {
        const seconds = Math.min((performance.now() - last) / 1000, LONGEST_FRAME_SECONDS);
        last = performance.now();
        requestAnimationFrame(draw);
        playback.advance(seconds);
        const { round } = playback;
        if (round && (playback.changed || arena.moving)) {
            panelsStale ||= playback.changed;
            playback.changed = false;
            player.classList.toggle("empty", false);
            player.style.setProperty("--shape", String(round.game.width / round.game.height));
            arena.draw(round, theme, seconds);
        }
        if (round && panelsStale && (!playback.playing || last - panelsDrawn >= PANEL_MS)) {
            panelsStale = false;
            panelsDrawn = last;
            panels.forEach((panel) => panel.draw(round, theme));
        }
    };
    const restyle = () => {
        theme = new Theme();
        playback.changed = true;
    };
    new ResizeObserver(restyle).observe(arena.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle);
    player.addEventListener("click", ({ target }) => {
        if (target instanceof Element && target.closest("a")) {
            arena.canvas.scrollIntoView({ block: "nearest" });
        }
    });
    linkAddress(playback);
    player.hidden = false;
    draw();
}

const embedded = document.getElementById("messages")?.textContent;
startPlayer(embedded ? openReplay(embedded) : new LivePlayback());
