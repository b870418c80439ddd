#include "bot/listeners.h"

#include "strategy/core/reports.h"

#include <assert.h>

void ol_listeners_observe(OlListeners *listeners, const OlGame *game, const OlObservation *seen) {
    assert(game->teammate_count <= OL_MAX_BOTS);
    for (int m = 0; m < seen->message_count; m++) {
        const OlTeamMessage *message = &seen->messages[m];
        for (int i = 0; i < game->teammate_count; i++) {
            listeners->has_reported[i] |=
                message->peer == game->teammate_ids[i] && ol_is_report(message->text);
        }
    }
}

static bool is_for(const OlTeamMessage *message, int id) {
    return message->peer == OL_NOBODY || message->peer == id;
}

static bool is_safe(const OlListeners *listeners, const OlGame *game,
                    const OlTeamMessage *message) {
    for (int i = 0; i < game->teammate_count; i++) {
        if (is_for(message, game->teammate_ids[i]) && !listeners->has_reported[i]) {
            return !ol_is_report(message->text);
        }
    }
    return true;
}

bool ol_listeners_address(const OlListeners *listeners, const OlGame *game, OlCommand *command) {
    assert(command->message_count <= OL_MAX_MESSAGES);
    OlTeamMessage held[OL_MAX_MESSAGES];
    int held_count = 0, kept = 0;
    for (int m = 0; m < command->message_count; m++) {
        const OlTeamMessage message = command->messages[m];
        if (is_safe(listeners, game, &message)) {
            command->messages[kept++] = message;
        } else {
            held[held_count++] = message;
        }
    }
    command->message_count = kept;
    for (int m = 0; m < held_count; m++) {
        for (int i = 0; i < game->teammate_count; i++) {
            if (is_for(&held[m], game->teammate_ids[i]) && listeners->has_reported[i]) {
                ol_command_send(command, game->teammate_ids[i], held[m].text);
            }
        }
    }
    return held_count == 0;
}
