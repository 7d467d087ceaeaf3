//! The manual's page of scene keys, written from the table itself.

use std::fmt::Write;

use super::{Control, FORMAT, PARAMETERS, Scene};

/// Every key as Markdown tables. `wayline keys` prints it, and `docs/scene-keys.md` holds it.
pub fn keys() -> String {
    let mut page = format!(
        "# Scene keys\n\n\
         A scene is a TOML file that holds only the keys it changes; `format = {FORMAT}` states its version, and a file without\n\
         it keeps the defaults of format 1. `--set KEY=VALUE` changes any key, and `--set KEY=` restores its default.\n\
         `wayline keys` prints this page.\n\n\
         A cell is `[x, y]`, with `[0, 0]` at the top left and its centre on whole numbers. Outside the map is wall.\n\
         `t` is the share of the line's length, from 0 to 1. A single key is a constant; outside the keys the nearest holds.\n"
    );
    let defaults = Scene::default();
    let mut open_section = "";
    for parameter in PARAMETERS {
        let section = parameter.section();
        if section != open_section {
            open_section = section;
            _ = write!(page, "\n## {section}\n\n| Key | Default | Values | Meaning |\n|---|---|---|---|\n");
        }
        let default = parameter.get(&defaults).map(|value| format!("`{value}`")).unwrap_or_default();
        let values = match parameter.control {
            Control::Choice(names) => format!("`{}`", names.join("`, `")),
            _ if *parameter.meta.range.end() < f64::MAX => {
                format!("{} to {}", parameter.meta.range.start(), parameter.meta.range.end())
            }
            _ => String::new(),
        };
        _ = writeln!(page, "| `{}` | {default} | {values} | {} |", parameter.key, parameter.help());
    }
    page
}
