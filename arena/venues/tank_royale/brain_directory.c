#include "arena/venues/tank_royale/brain_directory.h"

#include "arena/system/arguments.h"
#include "arena/system/memory.h"
#include "arena/system/processes.h"
#include "protocol/json.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static FILE *create_file(const char *directory, const char *extension) {
    mkdir(ol_scratch_path("%s", directory), S_IRWXU);
    const char *path = ol_scratch_path("%s/%s.%s", directory, directory, extension);
    FILE *file = fopen(path, "w");
    if (!file || chmod(path, S_IRWXU) != 0) {
        ol_die(EXIT_FAILURE, "cannot write %s: %s", path, strerror(errno));
    }
    return file;
}

static void close_file(FILE *file) {
    if (fclose(file) != 0) {
        ol_die(EXIT_FAILURE, "cannot write in %s: %s", ol_scratch_path("."), strerror(errno));
    }
}

static cJSON *identity(const char *directory, const OlBrainType *brain) {
    cJSON *json = ol_must(cJSON_CreateObject());
    cJSON_AddStringToObject(json, "name", brain->name);
    cJSON_AddStringToObject(json, "version", OUTLAST_VERSION);
    cJSON_AddStringToObject(json, "description", directory);
    cJSON_AddItemToArray(cJSON_AddArrayToObject(json, "authors"), cJSON_CreateString("Outlast"));
    return json;
}

static void save_json(const char *directory, cJSON *json) {
    char *text = ol_must(ol_json_finish(json));
    FILE *file = create_file(directory, "json");
    fputs(text, file);
    close_file(file);
    free(text);
}

static void put_quoted(FILE *script, const char *text) {
    fputc('\'', script);
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\'", script);
        }
        fputc(*text, script);
    }
    fputc('\'', script);
}

static void make_bot(const char *program, const char *directory, OlPlayer player, uint64_t seed) {
    save_json(directory, identity(directory, player.brain));
    FILE *script = create_file(directory, "sh");
    fputs("#!/bin/sh\nexec ", script);
    put_quoted(script, program);
    fprintf(script, " --config %s.json --own-team --brain %s --seed %" PRIu64, directory,
            player.brain->name, seed);
    for (int i = 0; i < player.setting_count; i++) {
        fputs(" --set ", script);
        put_quoted(script, player.settings[i].key);
        fputc('=', script);
        put_quoted(script, player.settings[i].value);
    }
    if (player.weights) {
        fputs(" --weights ", script);
        put_quoted(script, player.weights_path);
    }
    fputc('\n', script);
    close_file(script);
}

const char *make_brain_directory(const char *program, const OlEntrant *entrant, int side,
                                 uint64_t seed) {
    char directory[32];
    snprintf(directory, sizeof directory, "side-%d", side);
    if (entrant->bot_count == 1) {
        make_bot(program, directory, entrant->brains[0], seed);
        return ol_scratch_path("%s", directory);
    }
    cJSON *team = identity(directory, entrant->brains[0].brain);
    cJSON *members = cJSON_AddArrayToObject(team, "teamMembers");
    for (int i = 0; i < entrant->bot_count; i++) {
        char member[64];
        snprintf(member, sizeof member, "%s-bot-%d", directory, i);
        make_bot(program, member, entrant->brains[i], seed + (uint64_t)i);
        cJSON_AddItemToArray(members, cJSON_CreateString(member));
    }
    save_json(directory, team);
    return ol_scratch_path("%s", directory);
}
