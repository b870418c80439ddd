// A bot's only way to the server: a socket of its own, relayed by a thread. So the run knows whose
// each connection is, no bot learns the server's secret, and none can be more than what it was
// entered as.
#ifndef OUTLAST_ARENA_SEAT_H
#define OUTLAST_ARENA_SEAT_H

#include "arena/system/logs.h"
#include "protocol/host/record.h"

// All of it must outlive the seat.
typedef struct OlSeatTerms {
    int listener;       // the seat takes it over
    const char *secret; // that the bot must give; NULL where nothing else can reach the socket
    OlLog *log;         // for why the bot was not heard

    // These replace what its handshake says.
    const char *name, *version;
    int team_id; // or OL_NO_TEAM
    const char *team_name, *team_version;
    bool debugged; // the server is to wait for its every answer

    int server_port;
    const char *server_secret;
    bool screens; // passes on only what a bot may say, since the official server obeys anyone
} OlSeatTerms;

typedef struct OlSeat OlSeat;

OlSeat *ol_seat_open(OlSeatTerms terms);
void ol_seat_close(OlSeat *seat); // accepts NULL

// Whether the connection that holds the seat has this session on the server.
bool ol_seat_has_session(OlSeat *seat, const char *session);

// Whether the server has announced a game to it.
bool ol_seat_is_invited(const OlSeat *seat);

#endif
