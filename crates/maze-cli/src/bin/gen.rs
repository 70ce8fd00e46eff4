//! `maze-gen`.

fn main() -> std::process::ExitCode {
    mazelog::launch::<mazelog::tools::generate::Args>()
}
