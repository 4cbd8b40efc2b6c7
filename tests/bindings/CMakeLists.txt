# Uses the library as a team would.
cmake_minimum_required(VERSION 3.16)
project(bindings LANGUAGES C CXX)
add_subdirectory(../../server/bindings/c coachlang)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

add_executable(advisor_test advisor_test.cpp)
target_link_libraries(advisor_test coachlang::coachlang)

add_executable(speed speed.c)
target_link_libraries(speed coachlang::coachlang)
