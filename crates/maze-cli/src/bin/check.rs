//! `maze-check`.

fn main() -> std::process::ExitCode {
    mazelog::launch::<mazelog::tools::check::Args>()
}
