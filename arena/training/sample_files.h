// One recording's samples on disk: a file for each network, and layout.json, which describes them.
#ifndef OUTLAST_ARENA_TRAINING_SAMPLE_FILES_H
#define OUTLAST_ARENA_TRAINING_SAMPLE_FILES_H

#include "arena/training/samples.h"

// Both end the process if a file cannot be written. layout.json comes last, so a directory that has
// it is complete.
OlSampler ol_sample_files_open(const char *directory);
void ol_sample_files_finish(OlSampler *sampler, const char *directory, const OlLoadedGame *game,
                            const OlWeights *weights);

#endif
