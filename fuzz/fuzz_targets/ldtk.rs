//! LDtk projects and their level files.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wayline_fuzz::read_level("a.json", bytes));
