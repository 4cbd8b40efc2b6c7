//! Runs a program over a recorded match.
