/* Your own kernel. Define some of these functions, in C or C++, and build a shared library:
 *
 *     cc -O2 -g -shared -fPIC -Wl,-Bsymbolic mine.c -o mine.so
 *     gridbfs compare --plugin mine.so
 *
 * There is nothing to link. The functions are called many times, from one thread, so memory may be
 * kept from call to call. The values are those after N, in the order of the text, one byte each.
 * They are valid, and must not be changed.
 *
 * RESET EVERY GLOBAL AND STATIC VARIABLE at the start of each call. A contest program gets fresh
 * ones for each input, and a plugin does not. The examples shark_contest.cpp and tiles_contest.cpp
 * show a program with main and cin after porting. */
#ifndef GRIDBFS_KERNEL_H
#define GRIDBFS_KERNEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Takes n * n cells, and returns the seconds. */
int64_t gridbfs_shark(int n, const uint8_t* cells);

/* Takes the left and the right half of each of the n * n - n / 2 tiles. Writes the labels of any
 * shortest path, from 1 to the goal, and returns how many. `path` has room for every tile. */
uint32_t gridbfs_tiles(int n, const uint8_t* halves, uint32_t* path);

/* Optional: the largest n that the kernel takes. Comparisons on larger data skip the kernel. */
int gridbfs_shark_max_n(void);
int gridbfs_tiles_max_n(void);

/* Optional, and then called in place of gridbfs_shark: many boards at once, as a kernel with a
 * board in each vector lane needs them. Board k has the size n[k] and the answer seconds[k]. */
void gridbfs_shark_many(size_t count, const int* n, const uint8_t* const* cells, int64_t* seconds);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
