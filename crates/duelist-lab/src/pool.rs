//! Threads for one job.

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

/// Calls `job` once, with a pool of this many threads. If the system has too few to spare, the pool is
/// smaller, and if it has none there is no pool. `stack_bytes` is the size of each thread's stack.
///
/// The threads end with the call. Rayon's global pool would not survive the `fork` of a Python
/// worker, and its size could not be chosen for each job.
pub fn with_pool<R>(
    mut threads: usize,
    stack_bytes: Option<usize>,
    job: impl Fn(Option<&ThreadPool>) -> R,
) -> R {
    while threads > 0 {
        let mut builder = ThreadPoolBuilder::new().num_threads(threads);
        if let Some(bytes) = stack_bytes {
            builder = builder.stack_size(bytes);
        }
        match builder.build_scoped(ThreadBuilder::run, |pool| job(Some(pool))) {
            Ok(result) => return result,
            Err(_) => threads /= 2,
        }
    }
    job(None)
}
