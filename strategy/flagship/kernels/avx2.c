// The kernels for x86 processors with AVX2, chosen at run time so that one binary runs anywhere.
#include "strategy/flagship/kernels/kernels.h"

#ifdef __x86_64__
#define KERNEL __attribute__((target("avx2")))
#include "strategy/flagship/kernels/loops.h"

const OlKernels *ol_best_kernels(void) {
    static const OlKernels AVX2_KERNELS = ALL_KERNELS;
    return __builtin_cpu_supports("avx2") ? &AVX2_KERNELS : &OL_SCALAR_KERNELS;
}
#else
const OlKernels *ol_best_kernels(void) { return &OL_SCALAR_KERNELS; }
#endif
