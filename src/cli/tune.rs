//! `wayline tune`.

use super::{Answer, Planned, arguments, console};
use crate::files;
use crate::tune::tune;

pub fn run(arguments: &arguments::Tune) -> Answer {
    let mut input = arguments.input.open()?;
    input.shot = None;
    let planned = Planned::new(input)?;
    if let Some(output) = &arguments.output {
        files::expect_extension(output, "toml")?;
        planned.protect(output)?;
    }
    let Planned { input, guide } = &planned;
    let advice = console::with_bar("lines", |bar| {
        tune(&input.scene, &guide.world, arguments.goal, arguments.seed, bar)
    })?;
    console::print_as(arguments.json, &advice)?;
    if let Some(output) = &arguments.output
        && advice.holds()
    {
        advice.after.candidate.applied_to(&input.scene).save(output)?;
    }
    Ok(advice.holds())
}
