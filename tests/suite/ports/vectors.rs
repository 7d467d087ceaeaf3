//! The cases that every port is held to, and the programs that run the ports on them. The benchmark uses these too.
//!
//! Both files are lists of little-endian doubles, so that no digit is lost. `Case::write` and `Answer::read` give the order.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use glam::{DVec2, DVec3};
use wayline::Scene;
use wayline::curve::Footprint;
use wayline::internals::random::Random;
use wayline::map::{Cell, Field, Generator, Grid};

/// A level. Outside it are walls, with the costs and heights of its edge.
#[derive(Clone, Debug)]
pub struct Land {
    pub walls: Grid,
    pub costs: Option<Field>,
    pub heights: Option<Field>,
}

impl Land {
    pub fn random(
        generator: Generator,
        size: Cell,
        [has_costs, has_heights]: [bool; 2],
        random: &mut Random,
    ) -> Self {
        let walls = generator.generate(size, random.below(1 << 20)).unwrap();
        let waves = DVec2::new(random.between(0.1, 0.5), random.between(0.1, 0.5));
        let hills = |cell: Cell| (f64::from(cell.x) * waves.x).sin() + (f64::from(cell.y) * waves.y).cos();
        let heights = has_heights.then(|| match random.below(4) {
            0 => Field::from_fn(size, |cell| hills(cell) / 2.0),
            1 => Field::from_fn(size, |cell| hills(cell).round() / 2.0),
            _ => patches(size, 0.0, &[0.25, 0.5, 1.0, 3.0], random),
        });
        let costs = has_costs.then(|| match random.below(5) {
            0 => Field::from_fn(size, |_| f64::from(1 + random.below(4))),
            _ => patches(size, 1.0, &[0.5, 1.5, 4.0, 10.0], random),
        });
        Self { walls, costs, heights }
    }

    /// The default scene on it, with `assignments`, which are parted by spaces.
    pub fn scene(&self, assignments: &str) -> Scene {
        let mut scene = Scene::default();
        for assignment in assignments.split_whitespace() {
            scene.assign(assignment).unwrap();
        }
        scene.map.rows = Some(self.walls.clone());
        for (field, painted) in
            [(&self.costs, &mut scene.map.painted_costs), (&self.heights, &mut scene.map.painted_heights)]
        {
            let Some(field) = field else { continue };
            for cell in self.cells() {
                painted.set(cell, Some(field.get(cell)));
            }
        }
        scene
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let size = self.walls.size();
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| Cell::new(x, y)))
    }
}

/// `plain` everywhere, but for discs of some `values`.
fn patches(size: Cell, plain: f64, values: &[f64], random: &mut Random) -> Field {
    let mut disc = |_| {
        let centre = DVec2::new(random.between(0.0, size.x.into()), random.between(0.0, size.y.into()));
        (centre, random.between(1.0, 4.5), values[random.below(values.len() as u32) as usize])
    };
    let discs: Vec<(DVec2, f64, f64)> = (0..size.element_product() / 70).map(&mut disc).collect();
    Field::from_fn(size, |cell| {
        discs.iter().find(|disc| cell.as_dvec2().distance(disc.0) < disc.1).map_or(plain, |disc| disc.2)
    })
}

/// What a game hands to a port. All places are the land's, and the port is given them `origin` further on.
#[derive(Clone, Debug)]
pub struct Case {
    pub land: Land,
    pub origin: Cell,
    pub tells_walls: bool,
    pub scene: Scene,
    pub is_cells: bool,
    /// Each as `[x, height, y]`.
    pub points: Vec<DVec3>,
    pub vias: Vec<usize>,
    pub from: Option<DVec2>,
    pub heading: Option<f64>,
    /// Where a character stands in each frame.
    pub walk: Vec<DVec2>,
}

impl Case {
    pub fn of_cells(land: Land, scene: Scene, cells: &[Cell]) -> Self {
        Self {
            land,
            origin: Cell::ZERO,
            tells_walls: true,
            scene,
            is_cells: true,
            points: cells.iter().map(|cell| DVec3::new(cell.x.into(), 0.0, cell.y.into())).collect(),
            vias: Vec::new(),
            from: None,
            heading: None,
            walk: Vec::new(),
        }
    }

    fn write(&self, out: &mut Vec<f64>) {
        let Self { land, scene, .. } = self;
        let origin = self.origin.as_dvec2();
        let curve = &scene.curve;
        let footprint = Footprint::from(&scene.ribbon);
        out.extend([scene.map.ground as u8, scene.route.waypoints as u8, curve.shape as u8].map(f64::from));
        out.extend([
            scene.route.climb,
            curve.alpha,
            curve.radius,
            curve.margin,
            curve.smooth.into(),
            curve.height,
        ]);
        out.extend([curve.clearance, footprint.half_width, footprint.head_length, footprint.head_half_width]);
        out.extend([curve.drape, curve.avoid_walls, self.is_cells].map(f64::from));
        out.extend([origin, land.walls.size().as_dvec2()].iter().flat_map(DVec2::to_array));
        let told = land.cells().filter(|_| self.tells_walls);
        let values = |field: &Option<Field>| {
            field.iter().flat_map(|field| land.cells().map(|cell| field.get(cell))).collect()
        };
        let lists: [Vec<f64>; 8] = [
            told.map(|cell| land.walls.is_wall(cell).into()).collect(),
            values(&land.costs),
            values(&land.heights),
            self.points.iter().flat_map(|point| [point.x + origin.x, point.z + origin.y, point.y]).collect(),
            self.vias.iter().map(|&index| index as f64).collect(),
            self.from.iter().flat_map(|&from| (from + origin).to_array()).collect(),
            self.heading.into_iter().collect(),
            self.walk.iter().flat_map(|&place| (place + origin).to_array()).collect(),
        ];
        for list in lists {
            out.push(list.len() as f64);
            out.extend(list);
        }
    }
}

/// What a port has made of a case.
#[derive(Clone, Debug)]
pub struct Answer {
    /// Each as `[x, height, y]` on the land.
    pub samples: Vec<DVec3>,
    pub distances: Vec<f64>,
    /// What is eaten after each frame of the walk, and whether the character has strayed.
    pub tracked: Vec<(f64, bool)>,
    /// What the walk has allocated: all bytes in C#, and those that are kept in Godot.
    pub allocated: f64,
    /// The least time for the line, of all rounds.
    pub seconds: f64,
    /// The frames that it was spread over, and the longest of them in its best round.
    pub frames: f64,
    pub longest_frame: f64,
}

impl Answer {
    fn read(numbers: &mut impl Iterator<Item = f64>, case: &Case) -> Self {
        let mut next = || numbers.next().expect("the port has answered every case");
        let origin = DVec3::new(case.origin.x.into(), 0.0, case.origin.y.into());
        let count = next() as usize;
        let (samples, distances) =
            (0..count).map(|_| (DVec3::new(next(), next(), next()) - origin, next())).unzip();
        let tracked = case.walk.iter().map(|_| (next(), next() != 0.0)).collect();
        Self {
            samples,
            distances,
            tracked,
            allocated: next(),
            seconds: next(),
            frames: next(),
            longest_frame: next(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Port {
    CSharp,
    GdScript,
}

impl Port {
    /// The folder of its source.
    pub fn core(self) -> PathBuf {
        in_repository(match self {
            Self::CSharp => "assets/unity/package/Runtime/Core",
            Self::GdScript => "assets/godot/addons/wayline/core",
        })
    }

    /// Shapes each of `cases` so many times. Godot gets `microseconds` in each frame. The files are left in a
    /// folder of this `name`, so that a failure can be looked into.
    pub fn answer(self, name: &str, cases: &[Case], rounds: u32, microseconds: u32) -> Vec<Answer> {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("ports-{self:?}-{name}"));
        _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("core")).unwrap();
        let mut numbers = vec![rounds.into(), microseconds.into(), cases.len() as f64];
        for case in cases {
            case.write(&mut numbers);
        }
        fs::write(
            folder.join("cases.bin"),
            numbers.into_iter().flat_map(f64::to_le_bytes).collect::<Vec<u8>>(),
        )
        .unwrap();
        for entry in self.core().read_dir().unwrap().map(Result::unwrap) {
            fs::copy(entry.path(), folder.join("core").join(entry.file_name())).unwrap();
        }
        let run = |program: &str, arguments: &[&str]| {
            let mut command = Command::new("timeout");
            command.args(["600", program]).args(arguments).current_dir(&folder);
            let output = command.env("XDG_DATA_HOME", folder.join(".home")).output().unwrap();
            let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            // Godot exits with 0 after most errors, and after a leak.
            assert!(
                output.status.success() && !printed.contains("ERROR") && !printed.contains("WARNING"),
                "{command:?}\n{printed}"
            );
        };
        match self {
            Self::CSharp => {
                fs::copy(in_repository("tests/tools/PortDriver.cs"), folder.join("PortDriver.cs")).unwrap();
                run("mcs", &["-warnaserror", "-optimize", "-out:driver.exe", "-recurse:*.cs"]);
                run("mono", &["driver.exe"]);
            }
            Self::GdScript => {
                fs::copy(in_repository("tests/tools/godot/port_driver.gd"), folder.join("driver.gd"))
                    .unwrap();
                fs::write(folder.join("project.godot"), "config_version=5\n").unwrap();
                run(
                    in_repository("scripts/godot").to_str().unwrap(),
                    &["--headless", "--script", "driver.gd"],
                );
            }
        }
        let bytes = fs::read(folder.join("answers.bin")).unwrap();
        let mut numbers = bytes.as_chunks().0.iter().map(|&number| f64::from_le_bytes(number));
        cases.iter().map(|case| Answer::read(&mut numbers, case)).collect()
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
