//! The `fairboard` command.

fn main() -> std::process::ExitCode {
    fairboard::cli::run(&fairboard::catalog::Catalog::built_in())
}
