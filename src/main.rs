//! The `fairboard` command.

fn main() -> std::process::ExitCode {
    fairboard::command_line()
}
