//! What every tool does around its own work.

use std::env::args_os;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, Parser, value_parser};
use clap_complete::Shell;
use maze_world::text::printable;

use crate::report::{self, to_stderr};

/// A tool's arguments, and its work.
pub trait Tool: Parser {
    /// False is exit 1: the logs differ, the check found a fault, or a cost is wrong.
    fn run(self) -> anyhow::Result<bool>;
}

/// Parses the arguments, runs the tool, and turns its result into a message and an exit code.
pub fn launch<T: Tool>() -> ExitCode {
    #[cfg(unix)]
    survive_limits();
    let quiet = Arg::new("quiet").short('q').long("quiet").action(ArgAction::SetTrue);
    let completions =
        Arg::new("completions").long("completions").value_name("SHELL").exclusive(true);
    let mut command = T::command()
        .version(env!("CARGO_PKG_VERSION"))
        .max_term_width(100)
        .allow_negative_numbers(true)
        .args_override_self(true)
        .next_help_heading(None::<&str>)
        .arg(quiet.help("Print no notes and no progress"))
        .arg(
            completions
                .value_parser(value_parser!(Shell))
                .hide_possible_values(true)
                .help("Print completions for bash, zsh, fish, elvish or powershell"),
        );
    let matches = parse(&mut command);
    let name = command.get_name().to_owned();
    report::configure(&name, matches.get_flag("quiet"));

    let result = match matches.get_one::<Shell>("completions") {
        Some(&shell) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, &name, &mut script);
            io::stdout().write_all(&script).map(|()| true).map_err(Into::into)
        }
        None => T::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).run(),
    };
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    match result {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            to_stderr(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

/// Exits on an error. Clap quotes arguments as they are, so the error shown is the one that their
/// printable forms give.
fn parse(command: &mut Command) -> ArgMatches {
    let unused = command.clone();
    command.try_get_matches_from_mut(args_os()).unwrap_or_else(|error| {
        let shown = args_os().map(|word| printable(&word.to_string_lossy()).into_owned());
        let unquoted = clap::Error::new(error.kind());
        unused.try_get_matches_from(shown).err().unwrap_or(unquoted).exit()
    })
}

/// Makes passing a limit of the system an error like any other.
#[cfg(unix)]
fn survive_limits() {
    use signal_hook::consts::{SIGABRT, SIGXFSZ};
    use signal_hook::flag;
    // Once this signal is caught, a write past the limit on a file's size simply fails.
    let _ = flag::register(SIGXFSZ, Default::default());
    // When an allocation fails, the runtime says so and aborts. Stable Rust has no hook between.
    let _ = flag::register_conditional_shutdown(SIGABRT, 2, std::sync::Arc::new(true.into()));
}
