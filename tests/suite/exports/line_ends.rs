//! A checkout on Windows must build the same templates, and so write the same exports, as any other.

use std::path::Path;
use std::process::Command;

use super::run;

#[test]
fn git_keeps_line_ends_even_when_set_to_convert_them() {
    let files = [
        ("assets/unity/GuideLine.cs", "a\nb\n"),
        ("assets/report/report.js", "a\nb\n"),
        ("assets/looks/neon.toml", "a\nb\n"),
        ("shaders/view.wgsl", "a\nb\n"),
        ("scripts/test", "a\nb\n"),
        ("docs/scene-keys.md", "a\nb\n"),
        ("tests/frozen/unix.toml", "a\nb\n"),
        ("tests/frozen/windows.toml", "a\r\nb\r\n"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let git = |arguments: &[&str]| {
        let mut command = Command::new("git");
        // Inside a Git hook these point at the project's own repository.
        command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
        run(command.current_dir(root).args(["-c", "core.autocrlf=true"]).args(arguments));
    };
    let attributes = Path::new(env!("CARGO_MANIFEST_DIR")).join(".gitattributes");
    std::fs::copy(attributes, root.join(".gitattributes")).unwrap();
    for (name, text) in files {
        let path = root.join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    git(&["init"]);
    git(&["add", "."]);
    git(&["checkout-index", "--all", "--prefix=checkout/"]);
    for (name, text) in files {
        assert_eq!(std::fs::read_to_string(root.join("checkout").join(name)).unwrap(), text, "{name}");
    }
}
