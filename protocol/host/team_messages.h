// Team messages on their way through a server, within the limits of release 1.4.0.
#ifndef OUTLAST_PROTOCOL_HOST_TEAM_MESSAGES_H
#define OUTLAST_PROTOCOL_HOST_TEAM_MESSAGES_H

#include "protocol/host/parts.h"

// Notes in `json` what is wrong with the form or the size of an intent's "teamMessages".
void ol_check_team_messages(OlJsonReader *json, const cJSON *list);

// The rest are for the items of a list that has passed.

int ol_team_message_receiver(const cJSON *message); // OL_NOBODY for the whole team
bool ol_is_team_message_batch(const cJSON *message);
void ol_append_team_message(cJSON *events, const cJSON *message, int sender_id, int turn);

#endif
