//! A straight arena for two monsters.
