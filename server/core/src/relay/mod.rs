//! The one model of what the server lets through from a coach, when, and to whom.
