//! What a player is told, from what he hears.
