//! The first line is a dice wording, and the rest is read by it.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some((template, line)) = String::from_utf8_lossy(bytes).split_once('\n') {
        dicewarden::fuzzing::wording(template, line);
    }
});
