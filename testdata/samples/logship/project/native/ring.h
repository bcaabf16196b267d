#ifndef RING_H
#define RING_H

#include <stddef.h>

#define RING_CAPACITY 64

/** A buffer of the latest lines. */
struct ring {
  const char *lines[RING_CAPACITY];
  size_t start;
  size_t length;
};

/** Adds a line. A full buffer drops its oldest. */
void ring_push(struct ring *ring, const char *line);
const char *ring_pop(struct ring *ring);

#endif
