//! What ten times the work costs, from a file to the output. Each job runs in a process of its own, so
//! that its peak memory can be read.

use std::path::Path;
use std::process::Command;

use wayline::export;
use wayline::guide::Planner;
use wayline::internals::audit::Audit;
use wayline::internals::choice::Choice;
use wayline::internals::input::Input;
use wayline::internals::progress::UNWATCHED;
use wayline::internals::random::Random;
use wayline::map::{Cell, Generator};

use crate::levels::{hilly_level, painted_level};
use crate::timed;

/// The first argument of a process that does one job.
const JOB: &str = "--scaling-job";

/// Prints how time and memory grow with cells, art, length, samples and audited routes.
pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: String, text: String| {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        path
    };
    let level = |kind: Generator, side: i32| {
        let rows: Vec<_> = kind.generate(Cell::splat(side), 1).unwrap().text_rows().collect();
        file(format!("{side}.txt"), rows.join("\n"));
        // At the usual smooth, the way through the largest maze is past the limit of samples.
        file(format!("{side}.toml"), format!("map.file = '{side}.txt'\ncurve.smooth = 8"))
    };
    for &kind in Generator::ALL {
        report(&format!("cells, {}", kind.name()), [1295, 4096].map(|side| cost(&level(kind, side), 0)));
    }
    report("cells, with costs and hills", [648, 2048].map(|side| cost(&hilly_level(folder.path(), side), 0)));
    report("tiles of art", [648, 2048].map(|side| cost(&painted_level(folder.path(), side), 0)));
    for shape in ["rounded", "flowing"] {
        let corridor = |length: i32| {
            let keys = format!(
                "map = {{ generator = 'scatter', size = [{length}, 40] }}\ncurve = {{ shape = '{shape}', margin = 1.5 }}"
            );
            file(format!("{shape}-{length}.toml"), format!("format = 2\n{keys}"))
        };
        report(&format!("length, {shape}"), [409, 4096].map(|length| cost(&corridor(length), 0)));
    }
    let points = |count: usize| {
        let random = &mut Random::new(1);
        let points: Vec<_> = (0..count).map(|_| [random.below(28), random.below(17)]).collect();
        file(format!("{count}.toml"), format!("curve.smooth = 41\nroute.points = {points:?}"))
    };
    report("samples", [10_000, 100_000].map(|count| cost(&points(count), 0)));
    report("audited routes", [1000, 10_000].map(|routes| cost(&level(Generator::Rooms, 128), routes)));
}

fn report(work: &str, [[time, memory], [more_time, more_memory]]: [[f64; 2]; 2]) {
    println!(
        "scaling, 10 x the {work}: {:.1} x the time ({:.0} ms), {:.1} x the memory ({more_memory:.0} MiB)",
        more_time / time,
        more_time * 1e3,
        more_memory / memory,
    );
}

/// The least seconds and MiB that it takes to audit `routes` routes of `input`, or with none to export it.
fn cost(input: &Path, routes: usize) -> [f64; 2] {
    let mut job = Command::new(std::env::current_exe().unwrap());
    job.arg(JOB).arg(input).arg(routes.to_string());
    let (output, seconds) = timed(3, || job.output().unwrap());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    [seconds, String::from_utf8_lossy(&output.stdout).parse().unwrap_or(f64::NAN) / 1024.0]
}

/// If this process was started for a job, does it and prints its peak memory in KiB, where Linux tells.
pub fn serve() -> bool {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, flag, input, routes] = &arguments[..] else { return false };
    if flag != JOB {
        return false;
    }
    let scene = Input::open(Some(input.as_ref()), &[]).unwrap().scene;
    let guide = Planner::with_art().plan(&scene, None).unwrap();
    match routes.parse().unwrap() {
        0 => export::write(&Path::new(input).with_extension("json"), &scene, &guide).unwrap(),
        routes => {
            let audit = Audit::new(&scene, &guide.world);
            assert!(audit.run(&audit.random_queries(routes, 1), UNWATCHED).unwrap().passed());
        }
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    print!("{}", status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1).unwrap_or_default());
    true
}
