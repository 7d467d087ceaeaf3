//! A key of the ribbon has a control just where it changes the picture.

use wayline::internals::scene::PARAMETERS;

use super::rig::{Setup, differing};
use crate::keys::varied;

#[test]
fn a_ribbon_key_is_hidden_exactly_where_it_does_nothing() {
    let base = Setup::demo([160, 90])
        .walked(0.4)
        .with("map.generator=empty map.size=[9,5] route.points=[[1,1],[4,3],[7,1]]");
    let plain = "look=navigator ribbon.outline=0 ribbon.caps=round ribbon.width=0.8";
    let textured = |mode: &str| format!("{plain} ribbon.texture=arrow ribbon.texture_mode={mode}");
    let mut modes = ["natural", "tile", "stretch", "spread", "segment"].map(textured).to_vec();
    modes.extend([plain, "look=aurora", "look=chevrons", "look=navigator", "look=unity"].map(str::to_owned));
    let setups: Vec<Setup> = modes.iter().map(|mode| base.with(mode)).collect();
    let mut checked = 0;
    for row in PARAMETERS.iter().filter(|row| row.section() == "ribbon") {
        let applies = |setup: &Setup| (row.meta.applies)(&setup.scene);
        if setups.iter().all(applies) {
            continue;
        }
        for (mode, setup) in modes.iter().zip(&setups) {
            let before = setup.draw();
            let mut others =
                varied(&setup.scene, row).into_iter().map(|scene| Setup { scene, ..setup.clone() });
            let changes = others.any(|other| differing(&before, &other.draw(), 1) > 0);
            assert_eq!(changes, applies(setup), "{} with {mode}", row.key);
        }
        checked += 1;
    }
    assert_eq!(checked, 8);
}
