//! Gets a script to the players: what to say next, and when.
