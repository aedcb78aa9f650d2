//! Room in the module's memory for JavaScript to pass arguments in.

use std::{cell::RefCell, ptr};

thread_local! {
    static SCRATCH: RefCell<Vec<u64>> = const { RefCell::new(Vec::new()) };
}

/// At least `size` bytes, aligned for any argument, or null if memory has run out. They last until
/// the next call of this function.
#[unsafe(no_mangle)]
pub extern "C" fn duelist_scratch(size: usize) -> *mut u64 {
    SCRATCH.with_borrow_mut(|scratch| match scratch.try_reserve(size.div_ceil(size_of::<u64>())) {
        Ok(()) => scratch.as_mut_ptr(),
        Err(_) => ptr::null_mut(),
    })
}
