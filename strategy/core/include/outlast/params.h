// A parameter is declared once; --set, bot.json, --help, the docs and the tuner read that.
#ifndef OUTLAST_PARAMS_H
#define OUTLAST_PARAMS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct OlParam {
    const char *name; // NULL ends a table
    size_t offset;    // of its field in the owner's struct: a double, or an int for a choice
    double initial;   // the default; for a choice, an index
    double min, max;
    const char *meaning;
    const char *const *choices; // ends in NULL; NULL for a number
} OlParam;

extern const char *const OL_OFF_ON[];

// Rows of a table. `field` of `Owner` is the parameter named "group.field".
#define OL_NUMBER(group, Owner, field, initial, min, max, meaning)                                 \
    { group "." #field, offsetof(Owner, field), initial, min, max, meaning, NULL }
#define OL_CHOICE(group, Owner, field, initial, choices, meaning)                                  \
    { group "." #field, offsetof(Owner, field), initial, 0, 0, meaning, choices }
#define OL_SWITCH(group, Owner, field, initial, meaning)                                           \
    OL_CHOICE(group, Owner, field, initial, OL_OFF_ON, meaning)

// KEY=VALUE as the user typed it.
typedef struct OlSetting {
    const char *key;
    const char *value;
} OlSetting;

// A borrowed list. Of two settings with one key, the later counts.
typedef struct OlSettings {
    const OlSetting *items;
    int count;
} OlSettings;

// Reads a number within range, or a choice as its index. False if the text is neither.
bool ol_param_parse(const OlParam *param, const char *text, double *value);

// The parameter's value under these settings: the last valid one, or else its default.
double ol_param_value(const OlParam *param, OlSettings settings);

// Writes a value as ol_param_parse reads it.
void ol_param_format(const OlParam *param, double value, char *text, size_t size);

// Writes what is allowed, such as "0.1 to 3" or "off, on".
void ol_param_format_range(const OlParam *param, char *text, size_t size);

// Stores the value of every parameter in the table in its field of `owner`.
void ol_params_load(const OlParam *table, OlSettings settings, void *owner);

#endif
