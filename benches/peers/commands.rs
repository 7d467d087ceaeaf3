//! Each command as a whole process, on the demo and on a level at the limit.

use std::process::{Command, Stdio};

use wayline::map::{Cell, Generator};

use crate::timed;

const COMMANDS: [&str; 11] = [
    "export -o out.toml",
    "export -o out.json",
    "export -o out.csv",
    "export -o out.svg",
    "export -o out.glb",
    "export -o Out.cs",
    "audit --routes 20",
    "tune",
    "render -o out.png",
    "render -o out.gif --size 320x180 --set agent.speed=1000 --fps 10",
    "sweep --vary curve.alpha=0,0.5,1 -o out.png",
];

/// Prints the best of three runs of each.
pub fn run() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let grid = Generator::Rooms.generate(Cell::splat(4096), 3).expect("it is within the limit");
    std::fs::write(folder.path().join("large.txt"), grid.text_rows().collect::<Vec<_>>().join("\n"))
        .expect("it is written");
    println!("{:<66}{:>10}{:>16}", "command", "demo ms", "4096 x 4096 ms");
    for arguments in COMMANDS {
        let [small, large] = [None, Some("large.txt")].map(|level| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_wayline"));
            command
                .args(arguments.split(' '))
                .args(level)
                .current_dir(folder.path())
                .stdout(Stdio::null())
                .stderr(Stdio::null());
            1e3 * timed(3, || assert!(command.status().expect("it starts").success(), "{arguments}")).1
        });
        println!("{arguments:<66}{small:>10.1}{large:>16.1}");
    }
}
