# cmake -DWEIGHTS=FILE.safetensors -DOUTPUT=FILE.c -P EmbedWeights.cmake
# Writes the file's tensors as the C constant OL_SHIPPED_WEIGHTS. It is a script so that a
# cross-build needs no program of ours to run.
cmake_minimum_required(VERSION 3.19)

# The file is an 8-byte little-endian length, that much JSON, and then the floats.
set(word "(..)(..)(..)(..)")
file(READ ${WEIGHTS} length LIMIT 4 HEX)
string(REGEX REPLACE ${word} "0x\\4\\3\\2\\1" length "${length}")
math(EXPR length "${length}")
math(EXPR start "8 + ${length}")
file(READ ${WEIGHTS} header OFFSET 8 LIMIT ${length})
string(JSON features ERROR_VARIABLE fault GET "${header}" __metadata__ features)
if(fault)
  message(FATAL_ERROR "${WEIGHTS} is no safetensors file that names its features")
endif()

string(JSON header REMOVE "${header}" __metadata__)
string(JSON count LENGTH "${header}")
math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
  string(JSON name MEMBER "${header}" ${index})
  string(JSON tensor GET "${header}" ${name})
  string(JSON offset GET "${tensor}" data_offsets 0)
  string(JSON rows GET "${tensor}" shape 0)
  string(JSON columns ERROR_VARIABLE is_vector GET "${tensor}" shape 1)
  if(is_vector)
    set(columns ${rows})
    set(rows 1)
  endif()
  string(APPEND tensors "{\"${name}\", ${rows}, ${columns}, DATA.values + ${offset} / 4},\n")
endforeach()

file(READ ${WEIGHTS} bits OFFSET ${start} HEX)
string(LENGTH "${bits}" digits)
string(REGEX REPLACE ${word} "0x\\4\\3\\2\\1,\n" bits "${bits}")
file(WRITE ${OUTPUT} "#include <outlast/weights.h>
#include <stdint.h>
static const union {
  uint32_t bits[${digits} / 8];
  float values[${digits} / 8];
} DATA = {{${bits}}};
static const OlTensor TENSORS[] = {${tensors}};
const OlWeights OL_SHIPPED_WEIGHTS = {\"${features}\", TENSORS, ${count}};
")
