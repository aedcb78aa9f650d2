//! A round arena in metres.
