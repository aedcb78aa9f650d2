//! Duelist's C library.
