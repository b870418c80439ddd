// A safetensors file is the length of its header in 8 bytes, that header in JSON, and the tensors'
// values. Numbers are little-endian.
#include "bot/weights_file.h"

#include "bot/hash.h"
#include "bot/whole_file.h"
#include "protocol/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH_BYTES = 8, VALUE_BYTES = 4 };
// An unfinished download or copy leaves whole blocks of zeroes. Training leaves no run this long:
// the longest is a bias that it never moved.
enum { LEAST_HOLE_BYTES = 1024 };
static const char METADATA[] = "__metadata__";

typedef struct Loaded {
    OlWeights weights; // first, so that ol_weights_free can find the rest
    cJSON *header;     // owns the names
    OlTensor *tensors;
    float *values;
} Loaded;

static uint64_t little_endian(const char *bytes, int size) {
    uint64_t number = 0;
    while (size-- > 0) {
        number = number << 8 | (uint8_t)bytes[size];
    }
    return number;
}

static int list_item(OlJsonReader *reader, const cJSON *list, int index, const char *key) {
    return ol_json_as_int(reader, cJSON_GetArrayItem(list, index), key, 0, OL_MAX_WEIGHTS_BYTES);
}

static const float *end_of(const OlTensor *tensor) {
    return tensor->values + (size_t)tensor->rows * (size_t)tensor->columns;
}

static bool is_distinct(const OlTensor *tensor, const OlWeights *others, OlError *problem) {
    for (const OlTensor *other = others->tensors; other < others->tensors + others->count;
         other++) {
        if (strcmp(tensor->name, other->name) == 0) {
            return ol_fail(problem, "it has two tensors named %.100s", tensor->name);
        }
        if (tensor->values < end_of(other) && other->values < end_of(tensor)) {
            return ol_fail(problem, "tensors %.100s and %.100s overlap", other->name, tensor->name);
        }
    }
    return true;
}

// Adds the tensor that an entry of the header describes. `size` is that of all values, in bytes.
static bool add_tensor(Loaded *loaded, const cJSON *entry, size_t size, OlError *problem) {
    OlJsonReader reader = {0};
    if (strcmp(ol_json_string(&reader, entry, "dtype"), "F32") != 0) {
        ol_json_fail(&reader, "dtype", "is not F32");
    }
    const cJSON *shape = ol_json_array(&reader, entry, "shape");
    const int rank = cJSON_GetArraySize(shape);
    if (rank < 1 || rank > 2) {
        ol_json_fail(&reader, "shape", "is not that of a vector or a matrix");
    }
    const int rows = rank == 2 ? list_item(&reader, shape, 0, "shape") : 1;
    const int columns = list_item(&reader, shape, rank - 1, "shape");
    const cJSON *offsets = ol_json_array(&reader, entry, "data_offsets");
    const int start = list_item(&reader, offsets, 0, "data_offsets");
    const int end = list_item(&reader, offsets, 1, "data_offsets");
    if (start % VALUE_BYTES != 0 || end - start != (int64_t)rows * columns * VALUE_BYTES) {
        ol_json_fail(&reader, "data_offsets", "does not fit the shape");
    }
    if (reader.failed) {
        return ol_fail(problem, "tensor %.100s: %s", entry->string, reader.problem);
    }
    if ((size_t)end > size) {
        return ol_fail(problem, "it is cut off, in or before tensor %.100s", entry->string);
    }
    const OlTensor tensor = {entry->string, rows, columns, loaded->values + start / VALUE_BYTES};
    if (!is_distinct(&tensor, &loaded->weights, problem)) {
        return false;
    }
    loaded->tensors[loaded->weights.count++] = tensor;
    return true;
}

static bool read_values(Loaded *loaded, const char *bytes, size_t size, OlError *problem) {
    size_t claimed = 0;
    for (int i = 0; i < loaded->weights.count; i++) {
        claimed += (size_t)loaded->tensors[i].rows * (size_t)loaded->tensors[i].columns;
    }
    if (claimed * VALUE_BYTES != size) {
        return ol_fail(problem, "its tensors take %zu bytes, but %zu follow the header",
                       claimed * VALUE_BYTES, size);
    }
    size_t zero_bytes = 0;
    for (size_t i = 0; i < claimed; i++) {
        const uint32_t bits = (uint32_t)little_endian(bytes + i * VALUE_BYTES, VALUE_BYTES);
        zero_bytes = bits ? 0 : zero_bytes + VALUE_BYTES;
        if (zero_bytes == LEAST_HOLE_BYTES) {
            return ol_fail(problem,
                           "%d or more bytes in a row are zero, as after an unfinished copy",
                           LEAST_HOLE_BYTES);
        }
        memcpy(&loaded->values[i], &bits, VALUE_BYTES);
        if (!isfinite(loaded->values[i])) {
            return ol_fail(problem, "it holds a value that is not a finite number");
        }
    }
    return true;
}

static bool parse(Loaded *loaded, const char *bytes, size_t size, OlError *problem) {
    const uint64_t length = size < LENGTH_BYTES ? 0 : little_endian(bytes, LENGTH_BYTES);
    if (length > 0 && length <= size - LENGTH_BYTES) {
        loaded->header = ol_json_parse(bytes + LENGTH_BYTES, (size_t)length, NULL);
    }
    if (!cJSON_IsObject(loaded->header)) {
        return ol_fail(problem, "it is not a safetensors file, or its header is damaged");
    }
    const char *features =
        cJSON_GetStringValue(ol_json_field(ol_json_field(loaded->header, METADATA), "features"));
    if (!features) {
        return ol_fail(problem, "its metadata does not name the \"features\" that it was made for");
    }
    const size_t start = LENGTH_BYTES + (size_t)length;
    loaded->tensors = calloc((size_t)cJSON_GetArraySize(loaded->header), sizeof(OlTensor));
    loaded->values = malloc(size - start + 1); // never 0 bytes, which may give NULL
    if (!loaded->tensors || !loaded->values) {
        return ol_fail(problem, "out of memory");
    }
    loaded->weights = (OlWeights){features, loaded->tensors, 0};
    for (const cJSON *entry = loaded->header->child; entry; entry = entry->next) {
        if (strcmp(entry->string, METADATA) != 0 &&
            !add_tensor(loaded, entry, size - start, problem)) {
            return false;
        }
    }
    return read_values(loaded, bytes + start, size - start, problem);
}

OlWeights *ol_weights_load(const char *path, const OlBrainType *brain, OlError *error) {
    size_t size = 0;
    char *bytes = ol_read_whole_file(path, OL_MAX_WEIGHTS_BYTES, &size, error);
    if (!bytes) {
        return NULL;
    }
    Loaded *loaded = calloc(1, sizeof *loaded);
    OlWeights *weights = loaded ? &loaded->weights : NULL;
    OlError problem = {"out of memory"};
    if (!loaded || !parse(loaded, bytes, size, &problem) ||
        (brain && !ol_brain_check_weights(brain, weights, problem.text, sizeof problem.text))) {
        ol_fail(error, "cannot use the weights in %s: %s", path, problem.text);
        ol_weights_free(weights);
        weights = NULL;
    }
    free(bytes);
    return weights;
}

void ol_weights_free(OlWeights *weights) {
    Loaded *loaded = (Loaded *)weights;
    if (loaded) {
        cJSON_Delete(loaded->header);
        free(loaded->tensors);
        free(loaded->values);
        free(loaded);
    }
}

void ol_weights_checksum(const OlWeights *weights, char checksum[OL_CHECKSUM_BYTES]) {
    uint64_t sum = 0;
    for (const OlTensor *tensor = weights->tensors; tensor < weights->tensors + weights->count;
         tensor++) {
        uint64_t hash = ol_hash_text(tensor->name);
        for (int i = 0; i < tensor->rows * tensor->columns; i++) {
            uint32_t bits = 0;
            memcpy(&bits, &tensor->values[i], VALUE_BYTES);
            for (int byte = 0; byte < VALUE_BYTES; byte++) {
                hash = ol_hash_byte(hash, (uint8_t)(bits >> 8 * byte));
            }
        }
        sum += hash;
    }
    snprintf(checksum, OL_CHECKSUM_BYTES, "%016" PRIx64, sum);
}
