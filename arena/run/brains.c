#include "brains.h"

#include "strategy/brains/catalogue.h"

#include <stdio.h>
#include <string.h>

extern const char OL_STRATEGY_CHECKSUM[]; // the build writes it

static const OlBrainType *const *offered;

void ol_offer_brains(const OlBrainType *const *brains) { offered = brains; }

static bool is_offered(const char *name) {
    for (int i = 0; offered && offered[i]; i++) {
        if (strcmp(offered[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

const OlBrainType *ol_known_brain(int index) {
    for (int i = 0; offered && offered[i]; i++) {
        if (index-- == 0) {
            return offered[i];
        }
    }
    for (int i = 0; OL_BRAINS[i]; i++) {
        if (!is_offered(OL_BRAINS[i]->name) && index-- == 0) {
            return OL_BRAINS[i];
        }
    }
    return NULL;
}

const OlBrainType *ol_brain_named(const char *name, OlError *error) {
    char known[sizeof error->text / 2] = "";
    const OlBrainType *brain;
    for (int i = 0; (brain = ol_known_brain(i)) != NULL; i++) {
        if (strcmp(brain->name, name) == 0) {
            return brain;
        }
        const size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "", brain->name);
    }
    ol_fail(error, "there is no brain \"%s\"; the brains are %s", name, known);
    return NULL;
}

const char *ol_brain_checksum(const OlBrainType *brain) {
    return is_offered(brain->name) ? "" : OL_STRATEGY_CHECKSUM;
}
