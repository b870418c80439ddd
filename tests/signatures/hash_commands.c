// hash_commands RECORDING: prints a hash of the flagship's commands, when it is shown what the
// recording's first bot went through. Only the gun obeys, so that the brain gets to fire.
#include "arena/recording/recording.h"
#include "arena/system/chance.h"
#include "strategy/flagship/outlast.h"

#include <inttypes.h>
#include <stdio.h>

enum { MELEE_SCAN_TURNS = 3, MAX_EVENTS = 64 };

static OlBrain *brain;
static OlCommand command;
static int my_id;
static double gun_offset; // from the body's heading
static uint64_t hash;

static void game_started(void *context, const OlGameRecord *record) {
    (void)context;
    my_id = record->participants[0].id;
    const OlGame game = {.rules = record->rules, .my_id = my_id, .turn_timeout_us = 30000};
    brain = ol_brain_create(&OL_OUTLAST, &game, (OlSettings){0}, 1);
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    (void)context;
    OlScan scans[OL_MAX_BOTS];
    OlEvent events[MAX_EVENTS];
    OlObservation seen = {.round = turn->round,
                          .turn = turn->turn,
                          .enemy_count = turn->bot_count - 1,
                          .scans = scans,
                          .events = events};
    bool alive = false;
    for (const OlBotRecord *bot = turn->bots; bot < turn->bots + turn->bot_count; bot++) {
        if (bot->id == my_id) {
            alive = true;
            seen.self = bot->state;
            seen.self.gun_heading = ol_wrap(bot->state.body.heading + gun_offset);
        } else if (turn->bot_count == 2 || (turn->turn + bot->id) % MELEE_SCAN_TURNS == 0) {
            scans[seen.scan_count++] = (OlScan){bot->id, bot->state.body, bot->state.energy};
        }
    }
    for (int i = 0; i < turn->event_count && i < MAX_EVENTS; i++) {
        const OlEvent *event = &turn->events[i];
        if (event->type == OL_EVENT_BOT_DEATH || event->victim == my_id || event->bot == my_id ||
            event->bullet.owner == my_id) {
            events[seen.event_count++] = *event;
        }
    }
    if (alive) {
        ol_brain_observe(brain, &seen);
        ol_brain_decide(brain, &command);
        gun_offset += command.gun_turn;
        hash = ol_mix_number(hash, command.target_speed);
        hash = ol_mix_number(hash, command.body_turn);
        hash = ol_mix_number(hash, command.gun_turn);
        hash = ol_mix_number(hash, command.radar_turn);
        hash = ol_mix_number(hash, command.fire_power);
    }
}

int main(int argc, char **argv) {
    OlError error = {"name one recording"};
    const OlRecordSink sink = {.game_started = game_started, .turn_played = turn_played};
    if (argc != 2 || !ol_recording_read(argv[1], sink, &error)) {
        fprintf(stderr, "error: %s\n", error.text);
        return 1;
    }
    ol_brain_destroy(brain);
    printf("%016" PRIx64 "\n", hash);
    return 0;
}
