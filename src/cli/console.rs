//! Results go to stdout; messages and progress go to stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Failure;
use crate::files::FileError;
use crate::progress::Progress;

/// Prints a result. A reader that has seen enough and closed the pipe is no failure.
pub fn print(result: impl Display) -> Result<(), Failure> {
    match writeln!(io::stdout().lock(), "{}", result.to_string().trim_end()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(FileError::new(Path::new("stdout"), error).into())
        }
        _ => Ok(()),
    }
}

/// Prints a result as JSON, or for people.
pub fn print_as(json: bool, result: &(impl Display + Serialize)) -> Result<(), Failure> {
    if json {
        print(serde_json::to_string_pretty(result).expect("results have string keys"))
    } else {
        print(result)
    }
}

/// Prints a message.
pub fn tell(message: impl Display) {
    _ = writeln!(io::stderr(), "wayline: {message}");
}

/// Does `work` under a progress bar, which shows only on a terminal.
pub fn with_bar<T>(unit: &'static str, work: impl FnOnce(Progress) -> T) -> T {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left").expect("a valid template");
    let bar = ProgressBar::no_length().with_style(style).with_message(unit);
    let result = work(&|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        true
    });
    bar.finish_and_clear();
    result
}
