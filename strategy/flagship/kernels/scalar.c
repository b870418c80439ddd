// The kernels for any processor.
#define KERNEL
#include "strategy/flagship/kernels/loops.h"

const OlKernels OL_SCALAR_KERNELS = ALL_KERNELS;
