//! `maze-sandbox`.

fn main() -> std::process::ExitCode {
    mazelog::launch::<mazelog::tools::sandbox::Args>()
}
