//! Each command as a whole process, on the demo and on large levels, and a clip beside an earlier build's.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::levels::{hilly_level, painted_level, plain_level};
use crate::timed;

const WAYLINE: &str = env!("CARGO_BIN_EXE_wayline");
const COMMANDS: [&str; 17] = [
    "export -o out.toml",
    "export -o out.json",
    "export -o out.csv",
    "export -o out.svg",
    "export -o out.glb",
    "export -o Out.cs",
    "export --engine godot -o godot",
    "export --engine unity -o unity",
    "export -o out.json --set curve.shape=flowing --set curve.margin=1.5",
    "audit --routes 20",
    "audit --contrast",
    "tune",
    "render -o out.png",
    "sweep --vary look=neon,navigator,chevrons -o out.png",
    "render -o out.gif --seconds 2",
    "render -o out.mp4 --seconds 2 --set camera.view=track",
    "sweep --vary look=neon,navigator,chevrons -o out.webm --seconds 2",
];

/// The seconds that `program` takes at best.
fn time(rounds: usize, program: &OsStr, arguments: &str, level: Option<&Path>, folder: &Path) -> f64 {
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).args(level).current_dir(folder).stdout(Stdio::null());
    let (output, seconds) = timed(rounds, || command.output().expect("it starts"));
    // An audit answers with 1 where it finds a fault.
    let has_answered =
        output.status.success() || arguments.starts_with("audit") && output.status.code() == Some(1);
    assert!(has_answered, "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    seconds
}

/// Prints the better of two runs of each.
pub fn run() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let folder = folder.path();
    let levels = [
        None,
        Some(hilly_level(folder, 512)),
        Some(painted_level(folder, 1024)),
        Some(plain_level(folder, 4096)),
    ];
    println!("{:<70}{:>12}{:>12}{:>12}{:>12}", "command, ms", "demo", "512 hills", "1024 art", "4096 text");
    for arguments in COMMANDS {
        print!("{arguments:<70}");
        for level in &levels {
            print!("{:>12.1}", 1e3 * time(2, WAYLINE.as_ref(), arguments, level.as_deref(), folder));
        }
        println!();
    }
}

/// Times the default clip of the demo in turns with the build that `WAYLINE_BINARY` names, or else alone.
pub fn compare_clips() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let other = std::env::var_os("WAYLINE_BINARY");
    for arguments in ["render -o out.gif", "render -o out.apng"] {
        let mut own = f64::MAX;
        let mut theirs = f64::MAX;
        for _ in 0..3 {
            own = own.min(time(1, WAYLINE.as_ref(), arguments, None, folder.path()));
            if let Some(other) = &other {
                theirs = theirs.min(time(1, other, arguments, None, folder.path()));
            }
        }
        let ratio = other
            .as_ref()
            .map(|_| format!(", {:.2} x the other build's {theirs:.2} s (target 2)", theirs / own));
        println!("clip, {arguments}: {own:.2} s{}", ratio.unwrap_or_default());
    }
}
