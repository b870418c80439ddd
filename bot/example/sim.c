// The brain in the simulator, beside Outlast's own.
#include "orbit.h"

#include <outlast/simulator.h>

int main(int argc, char **argv) {
    return ol_sim_main(argc, argv, (const OlBrainType *const[]){&ORBIT, NULL});
}
