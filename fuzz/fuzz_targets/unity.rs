//! Unity scenes, with a prefab that they instance.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    wayline_fuzz::save("linked.prefab.meta", b"guid: bb\n");
    wayline_fuzz::read_level("a.unity", bytes);
});
