#pragma once

#include <mutex>
#include <string>

extern "C" {
#include "ring.h"
}

namespace logship {

/// Gathers the lines of several threads into the body of one request.
class Batcher {
 public:
  void add(const char *line);
  std::string drain();

 private:
  std::mutex mutex_;
  ring ring_{};
};

}  // namespace logship
