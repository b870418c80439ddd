#include "strategy/brains/catalogue.h"

#include <outlast/client.h>

int main(int argc, char **argv) { return ol_client_main(argc, argv, OL_BRAINS); }
