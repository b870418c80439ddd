#include "run.h"

#include "arena/results/figures.h"
#include "arena/system/arguments.h"
#include "arena/system/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

OlSimBattle ol_sim_battle(const OlSimOptions *options, const OlVariant *ours, int index) {
    OlSimBattle battle = options->battle;
    battle.lineup = options->fields[index % options->field_count];
    battle.ours = *ours;
    battle.seed = ol_series_seed(options->battle.seed, index);
    if (options->total_rounds) {
        battle.rounds = options->total_rounds / options->battles +
                        (index < options->total_rounds % options->battles);
    }
    return battle;
}

OlStats *ol_sim_stats(const OlSimOptions *options, const OlVariant *ours) {
    const OlSimBattle *battle = &options->battle;
    char *setup = NULL;
    size_t size = 0;
    FILE *text = ol_must(open_memstream(&setup, &size));
    fprintf(text, "--arena %gx%g --timeout %g%s", battle->rules.width, battle->rules.height,
            battle->turn_timeout_us / 1000.0, battle->hide_deaths ? " --hide-deaths" : "");
    const OlRules usual = ol_tank_royale_rules(battle->rules.width, battle->rules.height);
    if (battle->rules.cooling_rate != usual.cooling_rate) {
        fprintf(text, " --cooling-rate %g", battle->rules.cooling_rate);
    }
    if (battle->rules.inactivity_turns != usual.inactivity_turns) {
        fprintf(text, " --inactivity %d", battle->rules.inactivity_turns);
    }
    for (int i = 0; i < ours->settings.count; i++) {
        fprintf(text, " --set %s=%s", ours->settings.items[i].key, ours->settings.items[i].value);
    }
    fclose(text);
    OlStats *stats = ol_stats_create("simulator");
    ol_stats_set_settings(stats, ol_must(setup));
    free(setup);
    return stats;
}

void ol_sim_progress(const char *line) {
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r\033[K%s", line);
    }
}

void ol_sim_save(const OlSimOptions *options, cJSON *json) {
    if (!options->json_path) {
        cJSON_Delete(json);
    } else if (!ol_save_json(json, options->json_path)) {
        ol_die(EXIT_FAILURE, "cannot write %s: %s", options->json_path, strerror(errno));
    }
}
