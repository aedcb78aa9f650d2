//! Duelist's Python module.
