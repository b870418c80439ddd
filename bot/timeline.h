// Tells the next tick from one that is repeated or has been overtaken.
#ifndef OUTLAST_BOT_TIMELINE_H
#define OUTLAST_BOT_TIMELINE_H

// Start from {0} in each game.
typedef struct OlTimeline {
    int round, turn;     // of the newest tick
    int last_round_turn; // how far the round before it got
    int stale_in_a_row;
} OlTimeline;

typedef enum OlTickAge {
    OL_TICK_NEW,
    OL_TICK_STALE,
    // Too far back to be a straggler. What we took for the present was wrong, and ignoring this
    // tick and its successors would leave the bot idle.
    OL_TICK_REWOUND,
} OlTickAge;

// Unless the tick is stale, it becomes the newest.
OlTickAge ol_timeline_advance(OlTimeline *timeline, int round, int turn);

#endif
