#include "arena/training/loaded_game.h"

#include "arena/system/memory.h"

#include <stdlib.h>
#include <string.h>

static void game_started(void *context, const OlGameRecord *record) {
    OlLoadedGame *game = context;
    game->rules = record->rules;
    for (int i = 0; i < record->participant_count && i < OL_MAX_BOTS; i++) {
        game->ids[i] = record->participants[i].id;
        while (game->sides[i] < i &&
               !ol_are_teammates(&record->participants[game->sides[i]], &record->participants[i])) {
            game->sides[i]++;
        }
        memcpy(game->names[i], record->participants[i].name, OL_NAME_BYTES);
        game->seat_count = i + 1;
        game->our_seat = record->participants[i].ours ? i : game->our_seat;
    }
}

static bool dies(const OlTurnRecord *turn, int id) {
    for (int i = 0; i < turn->event_count; i++) {
        if (turn->events[i].type == OL_EVENT_BOT_DEATH && turn->events[i].victim == id) {
            return true;
        }
    }
    return false;
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    OlLoadedGame *game = context;
    OlLoadedTurn frame = {turn->round, turn->turn, game->bot_count, 0, game->event_count, 0};
    for (int i = 0; i < turn->bot_count && i < OL_MAX_BOTS; i++) {
        if (!dies(turn, turn->bots[i].id)) {
            game->bots = ol_grow(game->bots, game->bot_count, sizeof *game->bots);
            game->bots[game->bot_count++] = turn->bots[i];
            frame.bot_count++;
        }
    }
    for (; frame.event_count < turn->event_count; frame.event_count++) {
        game->events = ol_grow(game->events, game->event_count, sizeof *game->events);
        game->events[game->event_count++] = turn->events[frame.event_count];
    }
    game->frames = ol_grow(game->frames, game->frame_count, sizeof *game->frames);
    game->frames[game->frame_count++] = frame;
}

static void ignore_results(void *context, const OlResults *results) {
    (void)context;
    (void)results;
}

OlRecordSink ol_loaded_sink(OlLoadedGame *game) {
    return (OlRecordSink){game, game_started, turn_played, ignore_results, ignore_results};
}

void ol_loaded_free(OlLoadedGame *game) {
    free(game->frames);
    free(game->bots);
    free(game->events);
    *game = (OlLoadedGame){0};
}

int ol_seat_of(const OlLoadedGame *game, int id) {
    int seat = 0;
    while (seat + 1 < game->seat_count && game->ids[seat] != id) {
        seat++;
    }
    return seat;
}

const OlBotState *ol_loaded_bot(const OlLoadedGame *game, int frame, int id) {
    for (int i = 0; frame >= 0 && frame < game->frame_count && i < game->frames[frame].bot_count;
         i++) {
        const OlBotRecord *bot = &game->bots[game->frames[frame].first_bot + i];
        if (bot->id == id) {
            return &bot->state;
        }
    }
    return NULL;
}

const OlBotState *ol_loaded_bot_later(const OlLoadedGame *game, int frame, int turns, int id) {
    const OlBotState *state = ol_loaded_bot(game, frame + turns, id);
    return state && game->frames[frame + turns].round == game->frames[frame].round ? state : NULL;
}
