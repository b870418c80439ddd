// What teammates tell each other of bullets, beside their reports: each shot as it leaves, and each
// hit that only they were shown.
#ifndef OUTLAST_FLAGSHIP_TEAM_NEWS_H
#define OUTLAST_FLAGSHIP_TEAM_NEWS_H

#include "strategy/flagship/predict/hit_log.h"
#include "strategy/flagship/waves/enemy_waves.h"

#include <outlast/command.h>

enum { OL_MAX_NEWS = 10 }; // as many as fit in one message

// Their numbers are part of the message's layout.
typedef enum OlNewsKind {
    OL_NEWS_FIRED,     // the bullet is at the muzzle
    OL_NEWS_HIT_BOT,   // the sender's bullet hit, or the sender was hit
    OL_NEWS_SHOT_DOWN, // the bullet met another
} OlNewsKind;

// What is yet to be sent. All zero to begin with.
typedef struct OlNews {
    int count;
    struct OlNewsItem {
        OlNewsKind kind;
        int turn;
        int victim; // an id, or OL_NOBODY
        OlBullet bullet;
    } items[OL_MAX_NEWS];
    int sent_turn; // of the latest message this round, or 0
} OlNews;

// Call for every tick: a turn may go by without ol_news_send.
void ol_news_gather(OlNews *news, const OlWorld *world, const OlObservation *observation);

// Adds the command's own shot. Without news it still speaks now and then, to show that we listen.
void ol_news_send(OlNews *news, const OlWorld *world, OlCommand *command);

// Takes in the teammates' news, and ignores any other message.
void ol_news_receive(OlWorld *world, const OlObservation *observation, OlEnemyWaves *waves,
                     OlHitLog *hits);

#endif
