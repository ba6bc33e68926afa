#![no_main]

libfuzzer_sys::fuzz_target!(|log: &str| {
    dicewarden::fuzzing::referee(log, log.starts_with('['), false);
});
