// Takes any brain to a Tank Royale server.
#ifndef OUTLAST_CLIENT_H
#define OUTLAST_CLIENT_H

#include <outlast/brain.h>

typedef enum OlExitStatus {
    OL_EXIT_OK = 0,          // also after SIGINT or SIGTERM
    OL_EXIT_FAILURE = 1,     // a replay differed, or the system failed us
    OL_EXIT_USAGE = 2,       // a bad flag, variable or file
    OL_EXIT_REFUSED = 3,     // the server refused the bot, as for a wrong secret
    OL_EXIT_UNREACHABLE = 4, // no server, or none that can be trusted
    OL_EXIT_INCOMPATIBLE = 5 // the server's release speaks another protocol
} OlExitStatus;

// The whole of a bot's main(): reads the flags, the booter's variables and the bot's JSON file,
// then plays game after game until told to stop. `brains` ends in NULL, and its first is the
// default. Takes over SIGINT and SIGTERM. Returns an OlExitStatus.
int ol_client_main(int argc, char **argv, const OlBrainType *const *brains);

#endif
