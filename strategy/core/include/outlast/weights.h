// Trained weights, as plain arrays.
#ifndef OUTLAST_WEIGHTS_H
#define OUTLAST_WEIGHTS_H

typedef struct OlTensor {
    const char *name;
    int rows, columns;   // a vector is one row
    const float *values; // row after row
} OlTensor;

typedef struct OlWeights {
    const char *features; // names the version of the inputs that they were trained on
    const OlTensor *tensors;
    int count;
} OlWeights;

#endif
