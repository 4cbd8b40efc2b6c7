//! The edges, corners and thresholds at which what a program says can change.
