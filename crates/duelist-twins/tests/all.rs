//! One binary for every test of the twins, so that the fights are compiled once.

mod kaiju;
mod lockstep;
