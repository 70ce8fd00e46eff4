//! `maze-diff`.

fn main() -> std::process::ExitCode {
    mazelog::launch::<mazelog::tools::diff::Args>()
}
