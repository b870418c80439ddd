// Takes any brain to a Tank Royale server.
#ifndef OUTLAST_CLIENT_H
#define OUTLAST_CLIENT_H

#include <outlast/brain.h>
#include <outlast/exit_status.h>

// The whole of a bot's main(): reads the flags, the booter's variables and the bot's JSON file,
// then plays game after game until told to stop. `brains` ends in NULL, and its first is the
// default. Takes over SIGINT and SIGTERM. Returns an OlExitStatus.
int ol_client_main(int argc, char **argv, const OlBrainType *const *brains);

#endif
