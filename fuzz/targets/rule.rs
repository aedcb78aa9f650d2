#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    duelist_fuzz::rule(text);
});
