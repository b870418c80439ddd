#include "strategy/brains/catalogue.h"

#include "strategy/flagship/outlast.h"
#include "strategy/published/published.h"

#include <string.h>

const OlBrainType *const OL_BRAINS[] = {
    &OL_OUTLAST, &OL_MINRISK, &OL_ANTIGRAVITY, &OL_GRUWELTJE, &OL_GRUWEL, &OL_METEOR, NULL};

const OlBrainType *ol_find_brain(const char *name) {
    for (const OlBrainType *const *type = OL_BRAINS; *type; type++) {
        if (strcmp((*type)->name, name) == 0) {
            return *type;
        }
    }
    return NULL;
}
