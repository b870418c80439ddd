#include "conduct.h"

#include <stddef.h>

static Watched *ours(Conduct *conduct, int id) {
    for (int i = 0; i < conduct->count; i++) {
        if (conduct->ours[i].id == id) {
            return &conduct->ours[i];
        }
    }
    return NULL;
}

static void game_started(void *context, const OlGameRecord *game) {
    Conduct *conduct = context;
    conduct->count = 0;
    for (int i = 0; i < game->participant_count; i++) {
        if (game->participants[i].ours) {
            conduct->ours[conduct->count++].id = game->participants[i].id;
        }
    }
}

static void turn_played(void *context, const OlTurnRecord *turn) {
    Conduct *conduct = context;
    conduct->rounds += turn->turn == 1;
    for (const OlBotRecord *bot = turn->bots; bot < turn->bots + turn->bot_count; bot++) {
        Watched *watched = ours(conduct, bot->id);
        if (!watched) {
            continue;
        }
        if (turn->turn == 1 || bot->state.energy <= OL_DISABLED_ENERGY ||
            ol_distance(bot->state.body.position, watched->spot) > OL_BOT_RADIUS) {
            *watched = (Watched){bot->id, bot->state.body.position, turn->turn};
        }
        if (turn->turn - watched->since > conduct->longest_still) {
            conduct->longest_still = turn->turn - watched->since;
        }
    }
    for (const OlEvent *event = turn->events; event < turn->events + turn->event_count; event++) {
        conduct->wall_hits += event->type == OL_EVENT_BOT_HIT_WALL && ours(conduct, event->victim);
        if (event->type == OL_EVENT_BULLET_HIT_BOT && ours(conduct, event->bullet.owner)) {
            conduct->hits++;
            conduct->friendly_hits += ours(conduct, event->victim) != NULL;
        }
    }
}

static void ignore_results(void *context, const OlResults *results) {
    (void)context, (void)results;
}

OlRecordSink conduct_sink(Conduct *conduct) {
    return (OlRecordSink){conduct, game_started, turn_played, ignore_results, ignore_results};
}
