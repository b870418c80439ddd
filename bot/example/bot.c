// The brain as a bot, for any Tank Royale server.
#include "orbit.h"

#include <outlast/client.h>

int main(int argc, char **argv) {
    return ol_client_main(argc, argv, (const OlBrainType *const[]){&ORBIT, NULL});
}
