#include "protocol/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cJSON *ol_json_parse(const char *text, size_t length, size_t *error_offset) {
    const char *end = text;
    cJSON *value = cJSON_ParseWithLengthOpts(text, length, &end, false);
    size_t offset = (size_t)(end - text);
    while (value && offset < length && text[offset] && strchr(" \t\r\n", text[offset])) {
        offset++;
    }
    if (value && offset == length) {
        return value;
    }
    cJSON_Delete(value);
    if (error_offset) {
        *error_offset = offset;
    }
    return NULL;
}

void ol_json_fail(OlJsonReader *reader, const char *key, const char *problem) {
    if (!reader->failed) {
        reader->failed = true;
        snprintf(reader->problem, sizeof reader->problem, "\"%.50s\" %.100s", key, problem);
    }
}

const cJSON *ol_json_field(const cJSON *object, const char *key) {
    const cJSON *field =
        cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
    return cJSON_IsNull(field) ? NULL : field;
}

const char *ol_json_type(const cJSON *message) {
    const char *type = cJSON_GetStringValue(ol_json_field(message, "type"));
    return type ? type : "";
}

// The value if it passes the test; otherwise NULL and a problem.
static const cJSON *expect(OlJsonReader *reader, const cJSON *value, const char *key,
                           cJSON_bool (*is_right)(const cJSON *), const char *problem) {
    if (value && is_right(value)) {
        return value;
    }
    ol_json_fail(reader, key, value ? problem : "is missing");
    return NULL;
}

static double as_number(OlJsonReader *reader, const cJSON *value, const char *key, double min,
                        double max) {
    if (!expect(reader, value, key, cJSON_IsNumber, "is not a number")) {
        return min;
    }
    if (value->valuedouble >= min && value->valuedouble <= max) {
        return value->valuedouble;
    }
    char problem[96];
    snprintf(problem, sizeof problem, "is %.10g, outside %.10g to %.10g", value->valuedouble, min,
             max);
    ol_json_fail(reader, key, problem);
    return min;
}

double ol_json_number(OlJsonReader *reader, const cJSON *object, const char *key, double min,
                      double max) {
    return as_number(reader, ol_json_field(object, key), key, min, max);
}

int ol_json_as_int(OlJsonReader *reader, const cJSON *value, const char *key, int min, int max) {
    const double number = as_number(reader, value, key, min, max);
    if (number != floor(number)) {
        ol_json_fail(reader, key, "is not a whole number");
        return min;
    }
    return (int)number;
}

const char *ol_json_as_text(const cJSON *value, char buffer[OL_NUMBER_TEXT_BYTES]) {
    if (!cJSON_IsNumber(value)) {
        return cJSON_GetStringValue(value);
    }
    snprintf(buffer, OL_NUMBER_TEXT_BYTES, "%.15g", value->valuedouble);
    if (strtod(buffer, NULL) != value->valuedouble) {
        snprintf(buffer, OL_NUMBER_TEXT_BYTES, "%.17g", value->valuedouble);
    }
    return buffer;
}

int ol_json_int(OlJsonReader *reader, const cJSON *object, const char *key, int min, int max) {
    return ol_json_as_int(reader, ol_json_field(object, key), key, min, max);
}

const char *ol_json_string(OlJsonReader *reader, const cJSON *object, const char *key) {
    const cJSON *value =
        expect(reader, ol_json_field(object, key), key, cJSON_IsString, "is not text");
    return value ? value->valuestring : "";
}

const cJSON *ol_json_object(OlJsonReader *reader, const cJSON *object, const char *key) {
    return expect(reader, ol_json_field(object, key), key, cJSON_IsObject, "is not an object");
}

const cJSON *ol_json_array(OlJsonReader *reader, const cJSON *object, const char *key) {
    return expect(reader, ol_json_field(object, key), key, cJSON_IsArray, "is not a list");
}

bool ol_json_flag(OlJsonReader *reader, const cJSON *object, const char *key) {
    const cJSON *value = ol_json_field(object, key);
    return value && cJSON_IsTrue(expect(reader, value, key, cJSON_IsBool, "is not true or false"));
}

const char *ol_json_optional_string(OlJsonReader *reader, const cJSON *object, const char *key) {
    return ol_json_field(object, key) ? ol_json_string(reader, object, key) : "";
}

const cJSON *ol_json_optional_array(OlJsonReader *reader, const cJSON *object, const char *key) {
    return ol_json_field(object, key) ? ol_json_array(reader, object, key) : NULL;
}

cJSON *ol_json_message(const char *type) {
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "type", type);
    return message;
}

cJSON *ol_json_append_object(cJSON *array) {
    cJSON *object = array ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(array, object);
    return object;
}

void ol_json_add_exact(cJSON *object, const char *key, double value) {
    char text[32];
    snprintf(text, sizeof text, "%.17g", isfinite(value) ? value : 0);
    cJSON_AddRawToObject(object, key, text);
}

char *ol_json_finish(cJSON *tree) {
    char *text = cJSON_PrintUnformatted(tree);
    cJSON_Delete(tree);
    return text;
}
