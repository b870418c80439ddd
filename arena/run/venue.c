#include "venue.h"

#include "arena/system/memory.h"

void ol_word_usual_settings(const OlRunOptions *options, const OlEntrant *subject, FILE *text) {
    const OlArenaSize arena = options->arena;
    fprintf(text, "--timeout %g", options->turn_timeout_us / 1000.0);
    if (arena.width != options->game->width || arena.height != options->game->height) {
        fprintf(text, " --arena %dx%d", arena.width, arena.height);
    }
    const OlPlayer *player = subject ? subject->brains : NULL;
    for (int i = 0; player && i < player->setting_count; i++) {
        fprintf(text, " --set %s=%s", player->settings[i].key, player->settings[i].value);
    }
}

char *ol_run_settings(const OlRun *run, const OlEntrant *subject) {
    char *settings = NULL;
    size_t size = 0;
    FILE *text = ol_must(open_memstream(&settings, &size));
    run->venue->word_settings(run->options, subject, text);
    fclose(text);
    return ol_must(settings);
}
