//! Opens recordings and logs.
