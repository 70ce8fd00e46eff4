//! `maze-run`.

fn main() -> std::process::ExitCode {
    mazelog::launch::<mazelog::tools::run::Args>()
}
