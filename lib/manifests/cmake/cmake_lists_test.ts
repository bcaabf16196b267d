import { checkDependencies as check } from "../../../tests/support/catalog.ts";

check("gives a CMake project what its subdirectories find, and nothing from comments or computed names", {
  "CMakeLists.txt": `PROJECT(a)
set(V 1.80)
#[[
find_package(No) ]]
find_package(Boost \${V} REQUIRED) # :-)
find_package(\${UNKNOWN})
add_subdirectory(src)`,
  "src/CMakeLists.txt": "find_package(ZLIB)\nFetchContent_Declare(fmt\n  GIT_TAG 11.0)\n",
  "unused/CMakeLists.txt": "find_package(No)\n",
}, [".: Boost 1.80 runtime", ".: ZLIB - optional", ".: fmt 11.0 runtime"]);
