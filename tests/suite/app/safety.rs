//! Limits, failing disks and careless paths: nothing is lost, and nothing aborts.

use std::fs;
use std::process::Stdio;

use super::{Folder, ROOM, Ran, WAYLINE};

impl Folder {
    /// Runs `wayline` in a shell, after `setup`.
    fn run_after(&self, setup: &str, arguments: &str) -> Ran {
        Ran::of(self.command("bash").args([
            "-c",
            &format!("set -f; {setup}; exec \"$0\" {arguments}"),
            WAYLINE,
        ]))
    }
}

const ONE_GIB: &str = "ulimit -v 1048576";

/// A PNG that declares a size and holds no pixels.
fn hollow_png(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, side, side)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[])
        .unwrap();
    bytes
}

#[test]
fn input_past_a_limit_is_refused_before_the_memory_is_taken() {
    let folder = Folder::new();
    folder.put("huge.map", "type octile\nheight 900000\nwidth 900000\nmap\n");
    folder.put("huge.tmx", r#"<map orientation="orthogonal" width="99999" height="99999" tilewidth="8" tileheight="8"><layer name="walls" width="99999" height="99999"><data encoding="csv">1</data></layer></map>"#);
    folder.put("huge.png", hollow_png(20_000));
    folder.put("wide.toml", format!("map.rows = ['{}']", ".".repeat(4097)));
    folder.put("many.toml", format!("route.points = [{}]", "[1,1],".repeat(3_000_000)));
    folder.put("deep.toml", format!("a = {}", "[".repeat(100_000)));
    folder.put("deep.json", format!("{{\"layers\":{}", "[{\"layers\":".repeat(100_000)));
    folder.put("long.toml", format!("curve.smooth = 64\nroute.points = [{}]", "[0,0],[1,1],".repeat(32_000)));
    for (arguments, limit) in [
        ("export huge.map -o a.json", "4096"),
        ("export huge.tmx -o a.json", "4096"),
        ("export huge.png -o a.json", "past the limit"),
        ("export wide.toml -o a.json", "4096"),
        ("export many.toml -o a.json", "past the limit"),
        ("export deep.toml -o a.json", "deep.toml"),
        ("export deep.json -o a.json", "deep.json"),
        ("export long.toml -o a.json", "4 million"),
        ("export --set map.generator=maze --set map.size=[4097,9] -o a.json", "4096"),
        ("render --size 8193x10 -o a.png", "8192"),
        ("sweep --vary curve.alpha=0,1 --size 8000x10 -o a.png", "8192"),
        ("compare huge.png huge.png", "16384"),
    ] {
        folder.run_after(ONE_GIB, arguments).expect(2, limit);
    }
    folder
        .run_after(ONE_GIB, "export --set map.generator=rooms --set map.size=[4096,4096] -o a.json")
        .expect(0, "");
}

#[test]
fn a_failed_or_killed_write_leaves_the_old_file_whole() {
    let folder = Folder::new();
    folder.put("out.json", "old");
    // Past this size a write fails as on a full disk; or, if the signal is not ignored, kills the writer.
    folder
        .run_after("trap '' XFSZ; ulimit -f 2", "export -o out.json")
        .expect(2, "out.json: cannot be written");
    assert_eq!(folder.run_after("ulimit -c 0 -f 2", "export -o out.json").status, None);
    assert_eq!(
        (folder.text("out.json").as_str(), fs::read_dir(folder.path("")).unwrap().count()),
        ("old", 1)
    );
    folder.run("export -o /proc/version.json").expect(2, "cannot be written");
}

#[test]
fn a_read_only_folder_keeps_its_file() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    const NOBODY: u32 = 65534;
    let folder = Folder::new();
    let old = folder.put("locked/out.json", "old");
    fs::copy(WAYLINE, folder.path("wayline")).unwrap();
    let allow = |name: &str, mode: u32| {
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(mode)).unwrap();
    };
    allow("", 0o755);
    allow("locked/out.json", 0o666);
    allow("locked", 0o555);
    let mut command = folder.command("./wayline");
    // Nothing is read-only to root.
    if old.metadata().unwrap().uid() == 0 {
        command.uid(NOBODY);
    }
    // Another test's child may still hold the copy open for a moment.
    super::eventually("the copy to run", || folder.command("./wayline").arg("-V").output().ok());
    Ran::of(command.args(["export", "-o", "locked/out.json"])).expect(2, "Permission denied");
    allow("locked", 0o755);
    assert_eq!(folder.text("locked/out.json"), "old");
}

#[test]
fn no_output_replaces_a_read_only_file() {
    let folder = Folder::new();
    for (command, name) in [("export", "a.json"), ("export", "a.toml"), ("render --size 8x8", "a.png")] {
        let path = folder.put(name, "# old");
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        folder.run(&format!("{command} -o {name}")).expect(2, "read-only");
        assert_eq!(folder.text(name), "# old");
    }
}

#[test]
fn files_are_written_where_proc_is_not_mounted() {
    let folder = Folder::new();
    // In namespaces of its own, an empty folder covers it.
    let script = "mount -t tmpfs none /proc && test ! -e /proc/self && exec \"$0\" export -o a.json";
    Ran::of(folder.command("unshare").args(["--map-root-user", "--mount", "sh", "-c", script, WAYLINE]))
        .expect(0, "");
    assert!(folder.text("a.json").contains("samples"));
}

#[test]
fn no_output_overwrites_an_input_however_it_is_spelt() {
    let folder = Folder::new();
    folder.put("sub/room.csv", "0,0,0\n0,1,0");
    folder.put("room.txt", ROOM);
    folder.put("scene.toml", "# mine\nmap.file = 'sub/room.csv'\nribbon.texture = 'a.png'");
    folder.ok("render --size 16x16 -o a.png");
    folder.ok("render --size 16x16 --progress 1 -o b.png");
    std::os::unix::fs::symlink("sub/room.csv", folder.path("link.csv")).unwrap();
    fs::hard_link(folder.path("a.png"), folder.path("twin.png")).unwrap();
    let contents =
        || ["sub/room.csv", "scene.toml", "a.png", "b.png"].map(|name| fs::read(folder.path(name)).unwrap());
    let before = contents();
    for arguments in [
        "export sub/room.csv -o ./sub/../sub/room.csv",
        "export scene.toml -o link.csv",
        "export scene.toml -o scene.toml",
        "render scene.toml -o twin.png",
        "render b.png -o b.png",
        "sweep b.png --vary curve.alpha=0 -o b.png",
        "sweep --vary ribbon.texture=arrow,a.png --size 16x16 -o twin.png",
        "compare a.png b.png --diff twin.png",
        "compare a.png b.png --report ./b.png",
        "compare scene.toml b.png --diff a.png",
    ] {
        folder.run(arguments).expect(2, "would overwrite the input");
    }
    assert!(contents() == before);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let folder = Folder::new();
    for arguments in ["keys", "audit --routes 5 --json", "completions zsh", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran =
            Ran::of(folder.command(WAYLINE).args(arguments.split(' ')).stdout(writer).stderr(Stdio::piped()));
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{arguments}");
    }
}
