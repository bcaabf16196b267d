# Prints a heading.
step() {
  printf '== %s\n' "$1"
}

build_native() {
  step "native"
  cmake -S native -B "${BUILD_DIR:-build}" && cmake --build "${BUILD_DIR:-build}"
}
