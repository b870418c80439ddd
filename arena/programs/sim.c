// outlast-sim: whole battles between brains in one process, on every core.
#include <outlast/simulator.h>

int main(int argc, char **argv) { return ol_sim_main(argc, argv, NULL); }
