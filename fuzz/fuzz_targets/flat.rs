//! The formats that hold one grid.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.map", "a.txt", "a.csv", "a.png"] {
        wayline_fuzz::read_level(name, bytes);
    }
});
