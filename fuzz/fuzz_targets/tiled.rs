//! Tiled maps, tilesets and templates, as XML and as JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wayline_fuzz::read_level("a.tmx", bytes));
