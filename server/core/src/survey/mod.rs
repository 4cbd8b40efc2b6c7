//! Gaps, clashes and places off the pitch, over all situations.
