//! The `dicewarden` program.

fn main() -> std::process::ExitCode {
    dicewarden::run_command_line()
}
