#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| dicewarden::fuzzing::tags(&String::from_utf8_lossy(bytes)));
