// The steady targets as a real bot, for checks on a server.
#include "steady.h"

#include <outlast/client.h>

int main(int argc, char **argv) {
    static const OlBrainType *const BRAINS[] = {&STEADY_CIRCLE, &STEADY_LINES, NULL};
    return ol_client_main(argc, argv, BRAINS);
}
