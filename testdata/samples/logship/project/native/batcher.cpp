#include "batcher.hpp"

namespace logship {

void Batcher::add(const char *line) {
  std::lock_guard<std::mutex> lock(mutex_);
  ring_push(&ring_, line);
}

std::string Batcher::drain() {
  std::lock_guard<std::mutex> lock(mutex_);
  std::string body;
  while (const char *line = ring_pop(&ring_)) body.append(line).push_back('\n');
  return body;
}

}  // namespace logship
