#include "source_list.h"

#include "arena/system/memory.h"

void ol_sources_append(OlSources *sources, OlSource source) {
    const char **texts[] = {&source.text, &source.reason, &source.location, &source.submission};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        *texts[i] = *texts[i] ? ol_entrants_keep_text(sources->owner, *texts[i]) : NULL;
    }
    sources->items = ol_grow(sources->items, sources->count, sizeof *sources->items);
    sources->items[sources->count++] = source;
}
