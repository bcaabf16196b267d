cmake_minimum_required(VERSION 3.20)
project(logring C CXX)

find_package(Threads REQUIRED)
add_library(logring ring.c batcher.cpp)
target_link_libraries(logring Threads::Threads)
