#include "arena/training/film.h"

#include "arena/common/memory.h"

#include <stdlib.h>

static void game_started(void *context, const OlGameRecord *game) {
    OlFilm *film = context;
    film->rules = game->rules;
    for (int i = 0; i < game->participant_count && i < OL_MAX_BOTS; i++) {
        film->ids[i] = game->participants[i].id;
        film->seat_count = i + 1;
        film->our_seat = game->participants[i].ours ? i : film->our_seat;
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
    OlFilm *film = context;
    OlFrame frame = {turn->round, turn->turn, film->bot_count, 0, film->event_count, 0};
    for (int i = 0; i < turn->bot_count && i < OL_MAX_BOTS; i++) {
        if (!dies(turn, turn->bots[i].id)) {
            film->bots = ol_grow(film->bots, film->bot_count, sizeof *film->bots);
            film->bots[film->bot_count++] = turn->bots[i];
            frame.bot_count++;
        }
    }
    for (; frame.event_count < turn->event_count; frame.event_count++) {
        film->events = ol_grow(film->events, film->event_count, sizeof *film->events);
        film->events[film->event_count++] = turn->events[frame.event_count];
    }
    film->frames = ol_grow(film->frames, film->frame_count, sizeof *film->frames);
    film->frames[film->frame_count++] = frame;
}

static void ignore_results(void *context, const OlResults *results) {
    (void)context;
    (void)results;
}

OlRecordSink ol_film_sink(OlFilm *film) {
    return (OlRecordSink){film, game_started, turn_played, ignore_results, ignore_results};
}

void ol_film_free(OlFilm *film) {
    free(film->frames);
    free(film->bots);
    free(film->events);
    *film = (OlFilm){0};
}

const OlBotState *ol_film_bot(const OlFilm *film, int frame, int id) {
    for (int i = 0; frame >= 0 && frame < film->frame_count && i < film->frames[frame].bot_count;
         i++) {
        const OlBotRecord *bot = &film->bots[film->frames[frame].first_bot + i];
        if (bot->id == id) {
            return &bot->state;
        }
    }
    return NULL;
}

const OlBotState *ol_film_bot_later(const OlFilm *film, int frame, int turns, int id) {
    const OlBotState *state = ol_film_bot(film, frame + turns, id);
    return state && film->frames[frame + turns].round == film->frames[frame].round ? state : NULL;
}
