#include "strategy/flagship/parts.h"

#include <stdlib.h>

OlParts *ol_parts_create(const OlOutlast *outlast, int bots) {
    const OlTuning *tuning = &outlast->tuning;
    const OlKernels *kernels = tuning->vectors ? ol_best_kernels() : &OL_SCALAR_KERNELS;
    OlParts *parts = calloc(1, sizeof *parts);
    if (parts) {
        parts->tracks = ol_tracks_create(&outlast->world, bots);
    }
    if (parts && parts->tracks) {
        parts->forecaster =
            ol_forecaster_create(tuning, kernels, outlast->networks, parts->tracks, &parts->hits);
    }
    if (!parts || !parts->forecaster) {
        ol_parts_destroy(parts);
        return NULL;
    }
    parts->waves.tuning = tuning;
    parts->waves.tracks = parts->tracks;
    parts->waves.own_bullets = &parts->own_bullets;
    parts->waves.forecaster = parts->forecaster;
    parts->hazard =
        (OlHazard){&outlast->networks->hazard, parts->tracks, &parts->hits, parts->forecaster};
    parts->value = (OlValue){.tuning = tuning,
                             .tracks = parts->tracks,
                             .hits = &parts->hits,
                             .energies = &parts->energies,
                             .rates = &parts->hit_rates};
    ol_movement_init(&parts->movement,
                     (OlRiskSources){tuning, kernels, parts->tracks, &parts->waves, &parts->hazard,
                                     &parts->value.prices, &parts->plans},
                     outlast->seed);
    parts->gun = ol_make_gun(tuning, parts->tracks, &parts->value, parts->forecaster, &parts->waves,
                             &parts->plans);
    parts->shield = ol_make_shield(tuning, parts->tracks, &parts->waves, &parts->energies);
    return parts;
}

void ol_parts_destroy(OlParts *parts) {
    if (parts) {
        ol_forecaster_destroy(parts->forecaster);
        free(parts->tracks);
        free(parts);
    }
}
