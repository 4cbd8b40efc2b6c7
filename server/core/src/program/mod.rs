//! What a script means, lowered once and owned.
