// Checked reading of JSON values. A reader remembers the first problem, so that a decoder can
// read all of its fields and ask once, at the end, whether they were sound.
#ifndef OUTLAST_PROTOCOL_JSON_H
#define OUTLAST_PROTOCOL_JSON_H

#include <cJSON.h>
#include <stdbool.h>

// Start from {0}.
typedef struct OlJsonReader {
    bool failed;
    char problem[160]; // such as: "x" is missing
} OlJsonReader;

// Parses a text that is one JSON value and nothing more; the caller deletes it. On NULL,
// `error_offset` (optional) is where parsing stopped.
cJSON *ol_json_parse(const char *text, size_t length, size_t *error_offset);

// Records that `key` has a problem, such as "is not a colour", unless there is an earlier one.
void ol_json_fail(OlJsonReader *reader, const char *key, const char *problem);

// The field, or NULL if it is absent or null, or if `object` is not an object.
const cJSON *ol_json_field(const cJSON *object, const char *key);

// The "type" of a message or event, or "".
const char *ol_json_type(const cJSON *message);

// Required fields. After a problem they yield `min`, "" or NULL, which are all safe to go on with.
double ol_json_number(OlJsonReader *reader, const cJSON *object, const char *key, double min,
                      double max);
int ol_json_int(OlJsonReader *reader, const cJSON *object, const char *key, int min, int max);
const char *ol_json_string(OlJsonReader *reader, const cJSON *object, const char *key);
const cJSON *ol_json_object(OlJsonReader *reader, const cJSON *object, const char *key);
const cJSON *ol_json_array(OlJsonReader *reader, const cJSON *object, const char *key);

enum { OL_NUMBER_TEXT_BYTES = 32 };

// A string's text, or a number written into `buffer` so that it reads back exactly; else NULL.
const char *ol_json_as_text(const cJSON *value, char buffer[OL_NUMBER_TEXT_BYTES]);

// A whole number that is already in hand, such as an item of the list named `key`.
int ol_json_as_int(OlJsonReader *reader, const cJSON *value, const char *key, int min, int max);

// Optional fields: absent means false, "" or NULL, but a wrong type is still a problem.
bool ol_json_flag(OlJsonReader *reader, const cJSON *object, const char *key);
const char *ol_json_optional_string(OlJsonReader *reader, const cJSON *object, const char *key);
const cJSON *ol_json_optional_array(OlJsonReader *reader, const cJSON *object, const char *key);

// A new object with its "type". Like cJSON's own calls, the writers accept NULL and yield NULL
// when out of memory.
cJSON *ol_json_message(const char *type);

// Appends a new, empty object to an array.
cJSON *ol_json_append_object(cJSON *array);

// Adds a number that reads back to the last bit, which cJSON's own printing does not promise.
// One that is not finite is written as 0.
void ol_json_add_exact(cJSON *object, const char *key, double value);

// Prints on one line and deletes the tree. The caller frees the text.
char *ol_json_finish(cJSON *tree);

#endif
