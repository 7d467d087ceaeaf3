//! The `wayline` command.

use std::env;
use std::process::ExitCode;

#[expect(unsafe_code, reason = "the standard library has no safe way to set a variable")]
fn main() -> ExitCode {
    // Outside a desktop session, Mesa's device chooser prints errors about not finding one.
    if cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread exists yet.
        unsafe { env::set_var("NODEVICE_SELECT", "1") };
    }
    wayline::run_command_line()
}
