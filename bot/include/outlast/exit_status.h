// How a bot's process ends.
#ifndef OUTLAST_EXIT_STATUS_H
#define OUTLAST_EXIT_STATUS_H

typedef enum OlExitStatus {
    OL_EXIT_OK = 0,          // also after SIGINT or SIGTERM
    OL_EXIT_FAILURE = 1,     // a replay differed, or the system failed us
    OL_EXIT_USAGE = 2,       // a bad flag, variable or file
    OL_EXIT_REFUSED = 3,     // the server refused the bot, as for a wrong secret
    OL_EXIT_UNREACHABLE = 4, // no server, or none that can be trusted
    OL_EXIT_INCOMPATIBLE = 5 // the server's release speaks another protocol
} OlExitStatus;

#endif
