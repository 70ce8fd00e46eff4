//! `maze-bench`.

fn main() -> std::process::ExitCode {
    mazelog::launch::<mazelog::tools::bench::Args>()
}
