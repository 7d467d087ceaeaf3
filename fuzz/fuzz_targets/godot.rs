//! Godot scenes, with a scene or a tile set that they link to.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wayline_fuzz::read_level("a.tscn", bytes));
