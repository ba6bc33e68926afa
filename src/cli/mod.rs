//! The command line: one file a command, with flags in and an exit status out.

mod answer;
mod audit;
mod check;
mod compare;
mod correct;

mod demo;
mod dice;
mod explain;
mod flags;

mod output;
mod progress;
mod serve;
mod standings;
mod teach;
mod watch;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::Error;
use crate::web::Opening;
use output::Output;

/// A referee for roleplay dice fights in game chat logs.
#[derive(Parser)]
#[command(
    name = "dicewarden",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "With no command, it opens its page in your browser.\n\nExamples:\n  dicewarden\n  dicewarden audit chat.txt\n  dicewarden watch"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    page: serve::Page,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Demo),
    Audit(audit::Audit),
    Watch(watch::Watch),
    Explain(explain::Explain),
    Compare(compare::Compare),
    Dice(dice::Dice),
    Standings(standings::Standings),

    Check(check::Check),
    Correct(correct::Correct),
    Teach(teach::Teach),
    /// Print a script that completes these commands in a shell
    #[command(
        after_help = "Examples:\n  dicewarden completions powershell >> $PROFILE\n  source <(dicewarden completions bash)"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command that ran to its end came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Done,
    /// It found what the user asked it to look out for.
    Found,
}

/// Runs the command that the program was started with.
pub fn main() -> ExitCode {
    let Arguments { command, page } = Arguments::parse();
    match command.map_or_else(|| page.run(Opening::StartScreen), run) {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::Found) => ExitCode::from(1),
        Err(error) => {
            let _ = writeln!(anstream::stderr(), "{error}");
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<Status, Error> {
    match command {
        Command::Demo(demo) => demo.run(),
        Command::Audit(audit) => audit.run(),
        Command::Watch(watch) => watch.run(),
        Command::Explain(explain) => explain.run(),
        Command::Compare(compare) => compare.run(),
        Command::Dice(dice) => dice.run(),
        Command::Standings(standings) => standings.run(),

        Command::Check(check) => check.run(),
        Command::Correct(correct) => correct.run(),
        Command::Teach(teach) => teach.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dicewarden", &mut script);
            Output::print(&String::from_utf8_lossy(&script))
        }
    }
}
