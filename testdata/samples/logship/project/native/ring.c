#include "ring.h"

static size_t slot(const struct ring *ring, size_t offset) {
  return (ring->start + offset) % RING_CAPACITY;
}

void ring_push(struct ring *ring, const char *line) {
  if (ring->length == RING_CAPACITY) ring_pop(ring);
  ring->lines[slot(ring, ring->length++)] = line;
}

const char *ring_pop(struct ring *ring) {
  if (ring->length == 0) return NULL;
  const char *line = ring->lines[ring->start];
  ring->start = slot(ring, 1);
  ring->length--;
  return line;
}
