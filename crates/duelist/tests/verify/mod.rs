//! Rules, the fights that break them, and the hunt.

mod bundled;
mod forms;
mod gym;
mod hunt;
mod inputs;
mod proofs;
mod reading;
