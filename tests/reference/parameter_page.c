// Prints the parameters' part of docs/reference.md.
#include "strategy/brains/catalogue.h"

#include <stdio.h>
#include <string.h>

static const char INTRODUCTION[] =
    "\n## Parameters\n\n"
    "Set one with `--set NAME=VALUE`, or under `set` in bot.json. A brain has those of the parts\n"
    "that it [uses](brains.md). Distances are in arena units.\n";

enum { TEXT_BYTES = 256 };

// False if the brain has no such parameter.
static bool default_of(const OlBrainType *brain, const char *name, char text[TEXT_BYTES]) {
    OlParam params[OL_MAX_PARAMS];
    const int count = ol_brain_params(brain, (OlSettings){0}, params);
    for (const OlParam *param = params; param < params + count; param++) {
        if (strcmp(param->name, name) == 0) {
            ol_param_format(param, param->initial, text, TEXT_BYTES);
            return true;
        }
    }
    return false;
}

static bool listed_earlier(int brain, const char *name) {
    char text[TEXT_BYTES];
    for (int earlier = 0; earlier < brain; earlier++) {
        if (default_of(OL_BRAINS[earlier], name, text)) {
            return true;
        }
    }
    return false;
}

// The declared default, and then each brain's that differs.
static void print_row(const OlParam *param) {
    char declared[TEXT_BYTES], text[TEXT_BYTES];
    ol_param_format(param, param->initial, declared, sizeof declared);
    printf("| `%s` | %s", param->name, declared);
    for (const OlBrainType *const *brain = OL_BRAINS; *brain; brain++) {
        if (default_of(*brain, param->name, text) && strcmp(text, declared) != 0) {
            printf("; `%s` %s", (*brain)->name, text);
        }
    }
    ol_param_format_range(param, text, sizeof text);
    printf(" | %s | %s |\n", text, param->meaning);
}

static void print_new_parameters(int index) {
    const OlBrainType *brain = OL_BRAINS[index];
    bool headed = false;
    const OlParam *param = NULL;
    for (int table = 0; brain->param_table && (param = brain->param_table(brain->defaults, table));
         table++) {
        for (; param->name; param++) {
            if (listed_earlier(index, param->name)) {
                continue;
            }
            if (!headed) {
                printf("\n### First used by `%s`\n\n| Name | Default | Range | Meaning "
                       "|\n|---|---|---|---|\n",
                       brain->name);
                headed = true;
            }
            print_row(param);
        }
    }
}

int main(void) {
    fputs(INTRODUCTION, stdout);
    for (int index = 0; OL_BRAINS[index]; index++) {
        print_new_parameters(index);
    }
    return 0;
}
