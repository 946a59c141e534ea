/* Builds the workers' form of a ternary table, which is immutable and replaced whole. */
#pragma once

#include "store.h"

/* `rows` is keyed by value words, mask words and a priority. The higher priority wins. */
struct classifier *classifier_build(const struct table_spec *spec, const struct store *rows, u64 first_word);
void classifier_free(struct classifier *c);
