//! Reads the frames of a recorded match.
