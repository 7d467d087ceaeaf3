//! The HTML report: one file that holds its pictures, style and script.
//!
//! `maud` escapes every name and setting, and the script never makes markup from them. Pictures go
//! straight to the file, one at a time, so a report may be far larger than memory.

use std::io::{self, Write};
use std::path::Path;

use base64::engine::general_purpose::STANDARD;
use base64::write::EncoderWriter;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::diff::Diff;
use super::outcome::{percent_text, tally};
use super::source::Pair;
use super::{Comparison, Status, Tolerance};
use crate::files::{self, FileError};
use crate::scene::Change;

const STYLE: &str = include_str!("../../assets/report/report.css");
const SCRIPT: &str = include_str!("../../assets/report/report.js");
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
/// Marks where streamed content goes. Escaped text cannot contain it.
const SLOT: PreEscaped<&str> = PreEscaped("<slot/>");
const VIEWS: [(&str, &str); 4] =
    [("side", "Side by side"), ("wipe", "Wipe"), ("blink", "Blink"), ("difference", "Difference")];

/// Writes a report of `compared`, which is sorted worst first.
pub fn write(path: &Path, compared: &[(Pair, Comparison)], tolerance: Tolerance) -> Result<(), FileError> {
    // Pictures that have not changed would be most of a folder's report, so it only names them.
    let shown = if compared.len() == 1 { 1 } else { compared.partition_point(|(_, file)| !file.same) };
    files::write_with(path, |out| {
        fill_slots(out, &page(compared, shown), |out, slot| {
            let (pair, file) = &compared[slot];
            let panes = panes(file);
            fill_slots(out, &section(file, &panes), |out, slot| {
                let mut base64 = EncoderWriter::new(out, &STANDARD);
                match panes[slot] {
                    Pane::Old => pair.old.write_png(&mut base64)?,
                    Pane::New => pair.new.write_png(&mut base64)?,
                    Pane::Difference => {
                        let mut diff = Diff::default();
                        Comparison::of(String::new(), *pair, tolerance, Some(&mut diff))
                            .map_err(io::Error::other)?;
                        diff.encode(&mut base64)?;
                    }
                }
                base64.finish()?;
                Ok(())
            })
        })
    })
}

/// Writes `markup`, and lets `content` write what belongs in each of its slots.
fn fill_slots(
    out: &mut dyn Write,
    markup: &Markup,
    mut content: impl FnMut(&mut dyn Write, usize) -> io::Result<()>,
) -> io::Result<()> {
    for (slots_before, part) in markup.0.split(SLOT.0).enumerate() {
        if slots_before > 0 {
            content(out, slots_before - 1)?;
        }
        out.write_all(part.as_bytes())?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Pane {
    Old,
    New,
    Difference,
}

impl Pane {
    /// Its caption, and its class in the style sheet.
    fn label(self) -> &'static str {
        match self {
            Self::Old => "old",
            Self::New => "new",
            Self::Difference => "difference",
        }
    }
}

fn panes(file: &Comparison) -> Vec<Pane> {
    match file.status {
        Status::Added => vec![Pane::New],
        Status::Missing => vec![Pane::Old],
        Status::Changed | Status::Same => vec![Pane::Old, Pane::New, Pane::Difference],
    }
}

/// The whole page, with a slot for each of the first `shown` comparisons.
fn page(compared: &[(Pair, Comparison)], shown: usize) -> Markup {
    let tally = tally(compared.iter().map(|(_, file)| file.status));
    let (shown, unchanged) = compared.split_at(shown);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Wayline: " (tally) }
                style { (PreEscaped(STYLE)) }
            }
            body data-view="side" {
                aside {
                    header { h1 { "Wayline comparison" } p { (tally) } }
                    nav aria-label="Pictures, worst first" {
                        @for (_, file) in shown { (list_entry(file)) }
                        @if !unchanged.is_empty() {
                            details {
                                summary { (unchanged.len()) " same" }
                                ul { @for (_, file) in unchanged { li { (file.name) } } }
                            }
                        }
                    }
                    (keys())
                }
                main {
                    @if shown.is_empty() { p.all-same { "Every picture matches its reference." } }
                    @else { (toolbar()) }
                    @for _ in shown { (SLOT) }
                }
                @if !shown.is_empty() { script type="module" { (PreEscaped(SCRIPT)) } }
            }
        }
    }
}

fn list_entry(file: &Comparison) -> Markup {
    html! {
        button data-status=(file.status) {
            span.name { (file.name) }
            @if file.status == Status::Changed { small { (percent_text(file.percent())) } }
            @else { small { (file.status) } }
        }
    }
}

fn keys() -> Markup {
    let keys: [(&[&str], &str); 7] = [
        (&["↑", "↓"], "picture"),
        (&["1", "2", "3", "4"], "view"),
        (&["←", "→"], "move the wipe"),
        (&["space"], "blink by hand"),
        (&["+", "−", "0"], "zoom, fit"),
        (&["shift", "arrows"], "pan"),
        (&["n"], "next region"),
    ];
    html! { dl { @for (keys, action) in keys { dt { @for key in keys { kbd { (key) } } } dd { (action) } } } }
}

fn toolbar() -> Markup {
    html! {
        div.toolbar {
            div role="group" aria-label="View" {
                @for (view, label) in VIEWS { button data-view=(view) { (label) } }
            }
            div role="group" aria-label="Zoom" {
                button data-key="n" { "Next region" }
                button data-key="-" aria-label="Zoom out" { "−" }
                output {}
                button data-key="+" aria-label="Zoom in" { "+" }
                button data-key="0" { "Fit" }
            }
        }
    }
}

/// One comparison, with a slot for the PNG of each pane.
fn section(file: &Comparison, panes: &[Pane]) -> Markup {
    let [old, new] = [file.old_size, file.new_size].map(Option::unwrap_or_default);
    let regions = serde_json::json!(file.regions);
    html! {
        section hidden data-status=(file.status) data-regions=(regions)
            data-width=(old[0].max(new[0])) data-height=(old[1].max(new[1])) {
            header { h2 { (file.name) } p { b { (file.status) } (file.pixel_summary()) } }
            div.stage {
                @for pane in panes {
                    @let label = pane.label();
                    figure class=(label) {
                        img alt=(label) loading="lazy" draggable="false"
                            src={ "data:image/png;base64," (SLOT) };
                        figcaption { (label) }
                    }
                }
                div.divider {}
            }
            footer {
                @if let Some(note) = file.settings_note() { p { (note) } }
                @if !file.changed_settings.is_empty() {
                    table {
                        tr { th { "Setting" } th { "Old" } th { "New" } }
                        @for change in &file.changed_settings {
                            tr {
                                td { (change.key) }
                                td { del { (Change::describe(change.old.as_ref())) } }
                                td { ins { (Change::describe(change.new.as_ref())) } }
                            }
                        }
                    }
                }
            }
        }
    }
}
