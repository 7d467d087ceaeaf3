//! A virtual X display.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// A child process that is killed when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have exited already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An Xvfb server, which ends when this is dropped.
pub struct Display {
    /// The value for `DISPLAY`.
    pub name: String,
    _server: Process,
}

impl Display {
    pub fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1024x700x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Process(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        let output = server.0.stdout.take().expect("its output is piped");
        BufReader::new(output).read_line(&mut number).expect("Xvfb names its display");
        Self { name: format!(":{}", number.trim()), _server: server }
    }
}
