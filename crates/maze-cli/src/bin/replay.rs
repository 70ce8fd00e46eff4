//! `maze-replay`.

fn main() -> std::process::ExitCode {
    mazelog::launch::<mazelog::tools::replay::Args>()
}
