# Gives the target coachlang::coachlang, which cargo builds.
cmake_minimum_required(VERSION 3.16)
project(coachlang LANGUAGES C)

find_program(COACHLANG_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin")
if(NOT COACHLANG_CARGO)
  message(FATAL_ERROR "coachlang is built by Rust's cargo, which is not on the PATH")
endif()
find_package(Threads REQUIRED)
set(COACHLANG_PROFILE release CACHE STRING "Cargo's profile: release or dev")
set(COACHLANG_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/target" CACHE PATH "Where cargo builds")

string(REGEX REPLACE "^dev$" debug folder "${COACHLANG_PROFILE}")
set(library "${COACHLANG_TARGET_DIR}/${folder}/${CMAKE_STATIC_LIBRARY_PREFIX}coachlang_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
add_custom_target(coachlang_cargo
  COMMAND "${COACHLANG_CARGO}" build --locked --package coachlang-c
    --profile "${COACHLANG_PROFILE}" --target-dir "${COACHLANG_TARGET_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS "${library}"
  USES_TERMINAL VERBATIM)

add_library(coachlang::coachlang STATIC IMPORTED GLOBAL)
add_dependencies(coachlang::coachlang coachlang_cargo)
set_target_properties(coachlang::coachlang PROPERTIES
  IMPORTED_LOCATION "${library}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include"
  INTERFACE_LINK_LIBRARIES "${CMAKE_THREAD_LIBS_INIT};${CMAKE_DL_LIBS};m")
