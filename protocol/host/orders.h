// All that a bot's intents carry: what the engine acts on, and what the server only passes along.
#ifndef OUTLAST_PROTOCOL_ORDERS_H
#define OUTLAST_PROTOCOL_ORDERS_H

#include "protocol/host/parts.h"

enum { OL_COLOURED_PARTS = 7, OL_PASSED_TEXTS = 3 };

// Start from {0}, and end with ol_orders_spent.
typedef struct OlOrders {
    bool given; // since the last turn
    OlWireIntent intent;
    char colours[OL_COLOURED_PARTS][sizeof "#RRGGBBAA"]; // they last until changed
    char *texts[OL_PASSED_TEXTS];                        // console output and debug drawing
    cJSON *team_messages;
} OlOrders;

// Takes in a BotIntent, unless it has a problem. A field that is left out falls to its default in
// a turn's first intent, and keeps its value in a later one.
void ol_read_orders(OlJsonReader *json, const cJSON *message, OlOrders *orders);

// Drops what holds for one turn only.
void ol_orders_spent(OlOrders *orders);

// Each adds to a bot's or a bullet's state.
void ol_write_looks(cJSON *state, const OlOrders *orders, bool debugging);
void ol_write_console(cJSON *state, const OlOrders *orders, bool debugging);
void ol_write_bullet_colour(cJSON *bullet, const OlOrders *orders);

// For the items of `team_messages`. The receiver is OL_NOBODY for the whole team.
int ol_team_message_receiver(const cJSON *message);
void ol_append_team_message(cJSON *events, const cJSON *message, int sender_id, int turn);

#endif
